package stages

import (
	"errors"

	"github.com/throng/throng/compute/internal/frame"
	"github.com/throng/throng/compute/internal/resource"
	"github.com/throng/throng/compute/internal/shaders"
	"github.com/throng/throng/internal/feed"
	"github.com/throng/throng/internal/layout"
	"github.com/throng/throng/internal/words"
	"github.com/throng/throng/primitives"
)

const (
	deathsShader      shaders.Shader = "deaths"
	birthsShader      shaders.Shader = "births"
	inheritShader     shaders.Shader = "inherit"
	followFatesShader shaders.Shader = "follow_fates"
)

type (
	inheritConstants     struct{ Width, First, End uint32 }
	followFatesConstants struct{ PerActor, InFrame uint32 }
)

// maxInheritedWords is the most that one invocation copies, as some drivers cut long loops short.
const maxInheritedWords = 4096

// lives is what births and deaths need. Passes only set bits, and each frame starts by acting on the last one's.
type lives struct {
	blocks       uint32
	masks, ranks *Array
	rankSteps    []shaders.SumStep
	births       *Array // without any, only a head
	emptyHead    listHead
}

func (a *Agents) allocateLives() {
	start := make([]layout.FateBits, max((a.capacity+layout.SlotsInFates-1)/layout.SlotsInFates, 1))
	for slot := range a.spec.Alive {
		start[slot/layout.SlotsInFates].Alive |= 1 << (slot % layout.SlotsInFates)
	}
	a.allocateWith(layout.Fates, words.OfSlice(start))
	if !a.spec.ChangesLives {
		return
	}
	a.Simulation.Enable(false)
	a.Simulation.bears = a.spec.GivesBirth
	const blockSlots = layout.FatesInBlock * layout.SlotsInFates
	blocks := (a.capacity + blockSlots - 1) / blockSlots
	steps, rankWords := shaders.SumSteps(2*blocks + 1)
	a.blocks, a.rankSteps = uint32(blocks), steps
	a.masks = a.newArray(fixed("throng_fate_masks", 2*max(blocks, 1)*layout.FatesInBlock))
	a.ranks = a.newArray(fixed("throng_fate_ranks", rankWords))
	if a.spec.GivesBirth {
		a.allocate(layout.BirthPlaces)
		a.births = a.allocate(layout.Births)
	} else {
		a.births = a.newArray(fixed(layout.Births.Name, layout.ListHead))
	}
}

// reach has the groups of a dispatch that covers every live actor, or is nil. Births fill the lowest slots, so room costs a pass nothing.
func (a *Agents) reach() *Array {
	if !a.Enabled() || !a.spec.ChangesLives {
		return nil
	}
	return a.report
}

// RecordLives is the stage before the passes that simulate. At load it frees the slots in which no one lives.
func (a *Agents) RecordLives(f *frame.Frame) error {
	switch {
	case !a.Enabled():
		return nil
	case !a.loaded:
		a.loaded = true
		return errors.Join(a.followFates(f, feed.StateColumn, 1, false), a.followFates(f, feed.PrimitiveStateColumn, a.perActor, false))
	case !a.spec.ChangesLives:
		return nil
	}
	a.emptyHead = listHead{Y: a.rowsFor(primitives.Actors), Z: 1}
	a.report.write(f, words.Of(&a.emptyHead))
	a.births.write(f, words.Of(&a.emptyHead))
	err := a.run(f, shaders.Key{Shader: deathsShader}, dispatchSize{items: int(a.blocks)}, words.Of(&a.blocks), a.masks, a.ranks, a.births)
	if err == nil && a.spec.GivesBirth {
		err = a.recordBirths(f)
	}
	return errors.Join(err, a.followFates(f, feed.PrimitiveStateColumn, a.perActor, true))
}

func (a *Agents) recordBirths(f *frame.Frame) error {
	err := errors.Join(
		a.prefixSum(f, a.ranks, a.rankSteps),
		a.run(f, shaders.Key{Shader: birthsShader}, dispatchSize{indirect: a.births}, words.Of(&a.blocks), a.masks, a.ranks, a.births))
	for _, b := range a.Buffers.buffers {
		isKept := b.Resumed && !b.cleared // from one frame to the next
		if isKept && b.Per == primitives.Actors {
			err = errors.Join(err, a.inherit(f, b.Array, b.Width))
		} else if isKept && b.Per == primitives.Primitives {
			err = errors.Join(err, a.inherit(f, b.Array, b.Width*a.perActor))
		}
	}
	if locals := a.Mirror.Columns[feed.LocalColumn]; a.Simulation.turns {
		err = errors.Join(err, a.inherit(f, locals, locals.Width*a.perActor))
	}
	return err
}

// inherit takes a buffer with so many words for each actor.
func (a *Agents) inherit(f *frame.Frame, buffer resource.Bindable, width int) (err error) {
	for first := 0; first < width && err == nil; first += maxInheritedWords {
		constants := inheritConstants{Width: uint32(width), First: uint32(first), End: uint32(min(first+maxInheritedWords, width))}
		err = a.run(f, shaders.Key{Shader: inheritShader}, dispatchSize{indirect: a.births}, words.Of(&constants), buffer, a.births)
	}
	return err
}

func (a *Agents) followFates(f *frame.Frame, column, perActor int, inFrame bool) error {
	constants := followFatesConstants{PerActor: uint32(perActor)}
	if inFrame {
		constants.InFrame = 1
	}
	return a.run(f, shaders.Key{Shader: followFatesShader}, dispatchSize{items: a.capacity * perActor}, words.Of(&constants), a.Mirror.Columns[column])
}

// keys are the kernels that its frames need.
func (a *Agents) keys() (keys []shaders.Key) {
	if !a.Enabled() {
		return nil
	}
	if len(a.spec.Counters) > 0 {
		keys = append(keys, shaders.Key{Shader: sumTalliesShader})
	}
	if a.spec.ChangesLives {
		keys = append(keys, shaders.Key{Shader: deathsShader})
	}
	if a.spec.GivesBirth {
		keys = append(keys, shaders.Key{Shader: shaders.PrefixSum}, shaders.Key{Shader: birthsShader}, shaders.Key{Shader: inheritShader})
	}
	return keys
}
