// Package battle steers the scenario rts from a program. It opens a battle, takes orders and spawns,
// steps, reads units and events, and starts again with another seed. A battle that is steered ends just as a file with the same orders does.
package battle

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/throng/throng/scenarios"
	"github.com/throng/throng/scenarios/define"
	"github.com/throng/throng/scenarios/internal/builtin/rts"
	"github.com/throng/throng/scenarios/internal/builtin/rts/match"
)

// ErrOver says that the battle has ended: it was closed, it failed, or it stopped on a victory.
var ErrOver = errors.New("the battle is over")

const defaultSpare = 100_000

// Options may be left out.
type Options struct {
	scenarios.Options
	Spare int // room for units beyond those of the file; 100,000 by default
}

// A Battle waits between two frames. It is for one goroutine, and must be closed.
type Battle struct {
	ctx      context.Context
	config   scenarios.Config
	options  Options
	runner   scenarios.Runner
	scenario *rts.Scenario // nil once it is closed
	err      error         // why it failed
	result   *scenarios.Result
}

// Open sets a battle up, from a configuration of rts, and plays no frame yet. It has all the outputs
// that the configuration names, but not its count of frames. The context holds for the whole battle.
func Open(ctx context.Context, config scenarios.Config, options Options) (*Battle, error) {
	if options.Spare < 0 {
		return nil, fmt.Errorf("there cannot be room for %d spare units", options.Spare)
	}
	config.Frames = define.AllFrames
	var planner *rts.Planner
	runner, err := scenarios.Open(ctx, config, options.steering(config.Name(), &planner))
	if err != nil {
		return nil, err
	}
	if runner.Done() { // it failed as it began
		_, err := runner.Close()
		return nil, err
	}
	return &Battle{ctx: ctx, config: config, options: options, runner: *runner, scenario: planner.Scenario}, nil
}

// steering returns the options of a run that can be steered. The run stores its planner.
func (o Options) steering(scenario string, into **rts.Planner) scenarios.Options {
	run := o.Options
	run.Planner = func(p define.Planner) error {
		planner, isBattle := p.(*rts.Planner)
		if !isBattle {
			return fmt.Errorf("only the built-in scenario %s can be steered, and this is %q", rts.Definition.Name, scenario)
		}
		planner.Spare = cmp.Or(o.Spare, defaultSpare)
		*into = planner
		if o.Planner == nil {
			return nil
		}
		return o.Planner(p)
	}
	return run
}

// Reset starts the battle that Open would with another seed, also after a victory. The outputs start afresh, so they
// hold only the last battle. If the new one cannot be set up, the old one goes on.
func (b *Battle) Reset(seed uint64) error {
	if err := b.checkReadable(); err != nil {
		return err
	}
	config := b.config
	config.Seed = seed
	var planner *rts.Planner
	options := b.options.steering(config.Name(), &planner)
	options.Command = nil // it would make the first battle again
	if err := b.runner.Restart(b.ctx, config, options); err != nil {
		b.err = b.runner.Step(0) // nil unless the run itself has failed
		return fmt.Errorf("cannot reset to seed %d: %w", seed, err)
	}
	b.scenario = planner.Scenario
	return nil
}

// checkReadable passes after a victory too, when the survivors are still there.
func (b *Battle) checkReadable() error {
	switch {
	case b.err != nil:
		return fmt.Errorf("%w: %w", ErrOver, b.err)
	case b.scenario == nil:
		return ErrOver
	}
	return nil
}

func (b *Battle) checkRunning() error {
	if err := b.checkReadable(); err != nil || !b.runner.Done() {
		return err
	}
	return ErrOver
}

// Frame is the next to be played. The first is 0.
func (b *Battle) Frame() int { return b.runner.Frame() }

// Step plays some frames; fewer if the battle stops on a victory.
func (b *Battle) Step(frames int) error {
	if frames < 0 {
		return fmt.Errorf("cannot step %d frames", frames)
	}
	if err := b.checkRunning(); err != nil {
		return err
	}
	b.err = b.runner.Step(frames)
	return b.err
}

// A Unit has its ID, Faction, Type, Squad, Health, X and Y. Its State is marching, fighting, holding or resting.
// Its Cooldown is the seconds until it can fire, and its Target is the ID of the enemy that it fires at or goes for, or nil.
type Unit = rts.Unit

// An Event has its Frame, and the ID, Faction and Type of its unit. Its Event is spawn or kill, and a kill has By and ByFaction.
type Event = rts.Event

// An Outcome has a Result of victory, draw or undecided, the Winner, the Frame of the decision, and who is Alive.
type Outcome = match.Outcome

// A Map has its Width and Height in cells, and its Rows from the top, with '.' for an open cell and '@' for a wall.
type Map = rts.Map

// A Type has every key of a unit type in a scenario file, with the value that holds.
type Type = rts.Type

// Map is the battle's terrain, given or generated.
func (b *Battle) Map() (Map, error) {
	if err := b.checkReadable(); err != nil {
		return Map{}, err
	}
	return b.scenario.Map(), nil
}

// Types has the unit types by name. Their times are in seconds, of the configuration's TickHz frames each.
func (b *Battle) Types() (map[string]Type, error) {
	if err := b.checkReadable(); err != nil {
		return nil, err
	}
	return b.scenario.Types(), nil
}

// Units lists the living, as they are after the last frame. Like the next two, it waits for the frames in flight.
func (b *Battle) Units() ([]Unit, error) {
	if err := b.checkReadable(); err != nil {
		return nil, err
	}
	return b.scenario.LivingUnits()
}

// Events returns those since the last call. They are kept until then.
func (b *Battle) Events() ([]Event, error) {
	if err := b.checkReadable(); err != nil {
		return nil, err
	}
	return b.scenario.TakeEvents()
}

// Outcome is how the battle stands, or how it ended.
func (b *Battle) Outcome() (o Outcome, err error) {
	if b.result != nil && b.err == nil {
		err = json.Unmarshal(b.result.Outcome, &o)
		return o, err
	}
	if err := b.checkReadable(); err != nil {
		return o, err
	}
	return b.scenario.Standing()
}

// Close ends the run and writes its outputs. The result is as from [scenarios.Run], with the checksum.
func (b *Battle) Close() (*scenarios.Result, error) {
	b.scenario = nil
	b.result, b.err = b.runner.Close()
	return b.result, b.err
}
