// Package battle steers the scenario rts from a program. It opens a battle, takes orders and spawns,
// steps, and reads units and events. A battle that is steered ends just as a file with the same orders does.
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
	var planner *rts.Planner
	run := options.Options
	run.Planner = func(p define.Planner) error {
		planner, _ = p.(*rts.Planner)
		if planner == nil {
			return fmt.Errorf("only the built-in scenario %s can be steered, and this is %q", rts.Definition.Name, config.Name())
		}
		planner.Spare = cmp.Or(options.Spare, defaultSpare)
		if options.Planner == nil {
			return nil
		}
		return options.Planner(p)
	}
	config.Frames = define.AllFrames
	runner, err := scenarios.Open(ctx, config, run)
	if err != nil {
		return nil, err
	}
	if runner.Done() { // it failed as it began
		_, err := runner.Close()
		return nil, err
	}
	return &Battle{runner: *runner, scenario: planner.Scenario}, nil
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
type Unit = rts.Unit

// An Event has its Frame, and the ID, Faction and Type of its unit. Its Event is spawn or kill, and a kill has By and ByFaction.
type Event = rts.Event

// An Outcome has a Result of victory, draw or undecided, the Winner, the Frame of the decision, and who is Alive.
type Outcome = match.Outcome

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
