// Package battle steers the scenario rts from a program. It opens a battle, takes orders and spawns,
// steps, and reads units and events. A battle that is steered ends just as a file with the same orders does.
package battle

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"iter"

	"github.com/throng/throng/scenarios"
	"github.com/throng/throng/scenarios/define"
	"github.com/throng/throng/scenarios/internal/builtin/rts"
)

// ErrOver says that the battle has ended: it was closed, it failed, or it stopped on a victory.
var ErrOver = rts.ErrOver

// Options may be left out.
type Options struct {
	scenarios.Options
	Spare int // room for units beyond those of the file; 100,000 by default
}

// A Battle waits between two frames. It is for one goroutine, and must be closed.
type Battle struct {
	scenario *rts.Scenario // nil once the run has ended
	resume   func() (*rts.Scenario, bool)
	stop     func()
	steps    int // left to play before it pauses again
	frame    int
	result   *scenarios.Result
	err      error
}

// Open sets a battle up, from a configuration of rts, and plays no frame yet. It has all the outputs
// that the configuration names, but not its count of frames. The context holds for the whole battle.
func Open(ctx context.Context, config scenarios.Config, options Options) (*Battle, error) {
	if config.Name() != rts.Definition.Name || options.Spare < 0 {
		return nil, fmt.Errorf("only the scenario %s can be steered, with room for 0 units or more, and this is %q with %d", rts.Definition.Name, config.Name(), options.Spare)
	}
	b := new(Battle)
	config.Frames = define.AllFrames
	b.resume, b.stop = iter.Pull(func(pause func(*rts.Scenario) bool) {
		pilot := &rts.Pilot{Spare: cmp.Or(options.Spare, 100_000), Pause: func(s *rts.Scenario) bool {
			if b.steps == 0 && !pause(s) {
				return false
			}
			b.steps, b.frame = b.steps-1, s.Next()+1
			return true
		}}
		b.result, b.err = scenarios.Run(rts.WithPilot(ctx, pilot), config, options.Options)
	})
	if b.scenario, _ = b.resume(); b.scenario == nil {
		return nil, cmp.Or(b.err, fmt.Errorf("the scenario %s is not the built-in one", config.Name()))
	}
	return b, nil
}

func (b *Battle) over() error {
	if b.scenario != nil {
		return nil
	} else if b.err != nil {
		return fmt.Errorf("%w: %w", ErrOver, b.err)
	}
	return ErrOver
}

// Frame is the next to be played. The first is 0.
func (b *Battle) Frame() int { return b.frame }

// Step plays some frames; fewer if the battle stops on a victory.
func (b *Battle) Step(frames int) error {
	if frames < 0 {
		return fmt.Errorf("cannot step %d frames", frames)
	} else if err := b.over(); err != nil || frames == 0 {
		return err
	}
	b.steps = frames
	b.scenario, _ = b.resume()
	return b.err
}

// A Mode says what units do about enemies on their way.
type Mode string

// The modes. The empty one is Attack.
const (
	Attack Mode = "attack" // stop and fight
	Move   Mode = "move"   // march on, and hold their fire until they arrive
	Hold   Mode = "hold"   // stand and fight, and give way to no one
)

// An Order holds from the next frame on, for a squad or else for a whole faction.
type Order struct {
	Faction   string       `json:"faction"`
	Squad     string       `json:"squad,omitempty"`
	Waypoints [][2]float64 `json:"waypoints,omitempty"` // the last is the goal
	Mode      Mode         `json:"mode,omitempty"`
}

// A Spawn brings units in with the next frame. They follow the order of their squad or faction.
type Spawn struct {
	Faction string     `json:"faction"`
	Type    string     `json:"type"`
	Count   int        `json:"count"`
	Area    [4]float64 `json:"area,omitzero"` // two corners; if it is left out, the faction's own side
	Squad   string     `json:"squad,omitempty"`
}

// Order changes nothing if it fails. It warns of units that are too wide for the way.
func (b *Battle) Order(o Order) (warnings []string, err error) {
	return give(b, o, (*rts.Scenario).Order)
}

// Spawn is like Order.
func (b *Battle) Spawn(s Spawn) (warnings []string, err error) {
	return give(b, s, (*rts.Scenario).Spawn)
}

// give goes through the file's own keys, so that both have the same checks.
func give[T Order | Spawn | json.RawMessage](b *Battle, what T, take func(*rts.Scenario, string) ([]string, error)) ([]string, error) {
	text, err := json.Marshal(what)
	if err = cmp.Or(b.over(), err); err != nil {
		return nil, err
	}
	return take(b.scenario, string(text))
}

// A Unit has its ID, Faction, Type, Squad, Health, X and Y. Its State is marching, fighting, holding or resting.
type Unit = rts.Unit

// An Event has its Frame, and the ID, Faction and Type of its unit. Its Event is spawn or kill, and a kill has By and ByFaction.
type Event = rts.Event

// An Outcome has a Result of victory, draw or undecided, the Winner, the Frame of the decision, and who is Alive.
type Outcome = rts.Outcome

func read[T []Unit | []Event | Outcome](b *Battle, get func(*rts.Scenario) (T, error)) (none T, _ error) {
	if err := b.over(); err != nil {
		return none, err
	}
	return get(b.scenario)
}

// Units lists the living, as they are after the last frame. Like the next two, it waits for the frames in flight.
func (b *Battle) Units() ([]Unit, error) { return read(b, (*rts.Scenario).LivingUnits) }

// Events returns those since the last call. They are kept until then.
func (b *Battle) Events() ([]Event, error) { return read(b, (*rts.Scenario).TakeEvents) }

// Outcome is how the battle stands, or how it ended.
func (b *Battle) Outcome() (o Outcome, err error) {
	if b.result != nil && b.err == nil {
		err = json.Unmarshal(b.result.Outcome, &o)
		return o, err
	}
	return read(b, (*rts.Scenario).Standing)
}

// Close ends the run and writes its outputs. The result is as from [scenarios.Run], with the checksum.
func (b *Battle) Close() (*scenarios.Result, error) {
	if b.scenario = nil; b.stop != nil {
		b.stop()
	}
	return b.result, b.err
}
