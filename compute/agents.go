package compute

import (
	"errors"
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/compute/capture"
	"github.com/throng/throng/compute/internal/stages"
	"github.com/throng/throng/internal/feed"
	"github.com/throng/throng/internal/layout"
	"github.com/throng/throng/primitives"
)

// Agents lets passes call agents.glsl: for chance, births, deaths, counters and a map.
//
// The scene's actors are then only the capacity, and the device decides which of their slots are in use. So spawn them all
// as the device's, each followed by as many primitives, and afterwards change nothing but fields. Snapshots and captures
// show who lives. A child inherits the elements of every [Buffer], unless that is Scratch or StartsAfresh.
type Agents struct {
	Alive    int // how many of the scene's actors live at the start, from slot 0 on
	Seed     uint64
	Counters []string // each is a column of the recorder's
	Wrap     Wrap
	Map      *Map // may be nil
}

// A Wrap is a box that space wraps round, for moveActor, giveBirth and searches. An axis with no size does not wrap.
type Wrap struct{ Low, Size mgl32.Vec3 }

// A Census is what the device counted in a frame.
type Census struct {
	Frames int // that had run by its end; before the first, the counts are 0
	Alive  int
	Counts []int64 // by [Agents.Counters]
}

// Census does not wait: it is that of the last frame that the device has finished. Without [Agents] it is empty.
func (p *Pipeline) Census() Census {
	if p == nil || p.agents == nil {
		return Census{}
	}
	return Census{p.agents.Frames, p.agents.Alive, slices.Clone(p.agents.Counts)}
}

func (o Options) changesLives() bool {
	return o.Agents != nil && slices.ContainsFunc(o.Passes, func(pass Pass) bool { return pass.uses(layout.Fates) })
}

// populationPass names the column of births and deaths, which only a run with some has.
func (o Options) populationPass() string {
	if o.changesLives() {
		return "population"
	}
	return ""
}

func (p *Pipeline) enableAgents(a *Agents, changes *feed.Changes) (err error) {
	if err := errors.Join(a.check(changes.Actors), checkRoom(changes)); err != nil {
		return err
	}
	if saved := slotsIn(p.options.Resume); saved > changes.Actors {
		return fmt.Errorf("cannot resume: the capture has a capacity of %d, and this run only %d: raise `capacity`", saved, changes.Actors)
	}
	spec := stages.AgentsSpec{
		Seed: a.Seed, Alive: a.Alive, WrapLow: a.Wrap.Low, WrapSize: a.Wrap.Size,
		ChangesLives: p.options.changesLives(), GivesBirth: slices.ContainsFunc(p.options.Passes, Pass.GivesBirth),
	}
	for _, name := range a.Counters {
		counter, err := p.options.Recorder.Counter(name)
		if err != nil {
			return fmt.Errorf("counters: %w", err)
		}
		spec.Counters = append(spec.Counters, counter)
	}
	if a.Map != nil {
		spec.Goals = len(a.Map.Goals)
		if spec.Map, err = a.Map.pack(p.ring.Device.Info().MaxBindingBytes / 4); err != nil {
			return fmt.Errorf("the map: %w", err)
		}
	}
	p.agents.Enable(spec, changes)
	return nil
}

// slotsIn is 0 for no capture.
func slotsIn(c *capture.Capture) int {
	if c == nil || c.Find(layout.State.Name) == nil {
		return 0
	}
	return len(c.Find(layout.State.Name).Words)
}

func (a *Agents) check(capacity int) error {
	low, size := a.Wrap.Low, a.Wrap.Size
	high := low.Add(size)
	switch {
	case a.Alive < 0 || a.Alive > capacity:
		return fmt.Errorf("%d agents cannot be alive, as the scene has %d actors", a.Alive, capacity)
	case len(a.Counters) > layout.MaxCounters:
		return fmt.Errorf("there are %d counters, and the limit is %d", len(a.Counters), layout.MaxCounters)
	case !finite(high[:]...) || slices.Min(size[:]) < 0:
		return fmt.Errorf("space cannot wrap round a box of %v from %v", size, low)
	}
	return nil
}

// checkRoom wants slots that are all alike, so that any can take any parent's child.
func checkRoom(changes *feed.Changes) error {
	actors, parts := &changes.Columns[feed.StateColumn], &changes.Columns[feed.PrimitiveColumn]
	perActor := changes.Primitives / max(changes.Actors, 1)
	isAlike := actors.Slots == changes.Actors && parts.Slots == changes.Primitives && parts.Slots == perActor*actors.Slots
	actorAt := layout.Primitive.Element.Offset("actor")
	for slot := 0; slot < parts.Slots && isAlike; slot++ {
		isAlike = int(parts.Words[slot*parts.Width+actorAt]) == slot/perActor
	}
	switch {
	case !isAlike:
		return errors.New("with Agents, spawn each actor and then its primitives, as many for all, and despawn none")
	case changes.OnDevice != changes.Actors || changes.Moving > 0:
		return errors.New("with Agents, the device must own every actor, and none may have a velocity")
	case stages.Slots(changes, primitives.Clusters) > 0:
		return errors.New("with Agents, primitives cannot have clusters")
	}
	return nil
}
