package compute

import (
	"errors"
	"fmt"
	"slices"

	"github.com/throng/throng/compute/internal/resource"
	"github.com/throng/throng/compute/internal/stages"
	"github.com/throng/throng/internal/feed"
	"github.com/throng/throng/internal/layout"
	"github.com/throng/throng/internal/names"
	"github.com/throng/throng/primitives"
)

// A Buffer is memory for passes to write. It starts as zeros, and a capture reads it back.
// [BufferOf] and [OutboxOf] describe one by its Go type.
type Buffer struct {
	Name string
	// Per makes it an array with an element for each actor, primitive or cluster slot, which grows
	// with the scene. A new one starts with zeros, also in a reused slot. If empty, the buffer has a fixed size.
	Per     primitives.Table
	Words   int      // in an element, or in all of a fixed buffer
	Data    []uint32 // what it starts with: at most the elements of the slots that there are at first
	Clear   bool     // zero it in every frame, before the passes; each [Pipeline.RunAside] finds it as the frame left it
	Scratch bool     // leave it out of captures
	// StartsAfresh says that no frame needs what an earlier one left in it. A checkpoint leaves it out, and
	// [Options.Resume] does not look for it.
	StartsAfresh bool

	// Receive makes a fixed buffer an outbox, which passes write and the host reads. Only its first
	// word is zeroed in each frame. It is called for every frame in order, without a stall: at most
	// InFlight Steps after the frame's own, or in Flush. It returns how many words it used, and must
	// not keep them or call the pipeline. An error stops the pipeline, and comes from the call that waited.
	Receive func(frame int, words []uint32) (used int, err error)
	// RecordWords says that an outbox is laid out as [OutboxOf] has it, with records of so many words. Passes
	// then count in the device's own memory, and only the head and the counted records reach Receive.
	// Without it, an outbox of over 1,024 words lies in host memory, where a GPU's atomics are slow.
	RecordWords int

	badType error // from the typed constructors
}

func (b Buffer) isFixed() bool { return b.Per == "" || b.Per == primitives.List }

func (p *Pipeline) addBuffer(b Buffer, changes *feed.Changes) error {
	fixed := b.isFixed()
	switch {
	case b.badType != nil:
		return b.badType
	case !names.Valid(b.Name):
		return errName
	case !fixed && !slices.Contains([]primitives.Table{primitives.Actors, primitives.Primitives, primitives.Clusters}, b.Per):
		return fmt.Errorf("it cannot have an element for each %q", b.Per)
	case b.Words < 1 || b.Words > p.ring.Device.Info().MaxBindingBytes/4:
		return fmt.Errorf("it cannot have %d words: this device takes 1 to %d", b.Words, p.ring.Device.Info().MaxBindingBytes/4)
	case len(b.Data) > 0 && (b.Clear || fixed && len(b.Data) > b.Words):
		return errors.New("its data needs a buffer that is large enough, and is not cleared")
	case !fixed && len(b.Data) > stages.Slots(changes, b.Per)*b.Words:
		return fmt.Errorf("it has data for more than the scene's %d %s slots", stages.Slots(changes, b.Per), b.Per)
	case b.Receive != nil && (!fixed || b.Clear || len(b.Data) > 0):
		return errors.New("an outbox has a fixed size and no data, and is not cleared")
	case b.RecordWords < 0 || b.RecordWords > 0 && (b.Receive == nil || b.Words < layout.OutboxHead):
		return fmt.Errorf("it cannot have records of %d words: those are for an outbox, after a head of %d words", b.RecordWords, layout.OutboxHead)
	case fixed:
		b.Per = primitives.List
	}
	if err := p.buffers.CheckName(b.Name, changes.Columns); err != nil {
		return err
	}
	if b.Receive != nil {
		return p.outboxes.Add(stages.OutboxSpec{Name: b.Name, Words: b.Words, RecordWords: b.RecordWords, Receive: p.withSceneReleased(b.Receive)})
	}
	p.buffers.Add(resource.Shape{Name: b.Name, Per: b.Per, Width: b.Words, Exact: fixed}, b.Data, b.Clear, b.Scratch, b.StartsAfresh)
	return nil
}

type receiver = func(frame int, words []uint32) (used int, err error)

// withSceneReleased lets an outbox's function change the scene, also when a Step calls it.
func (p *Pipeline) withSceneReleased(receive receiver) receiver {
	return func(frame int, words []uint32) (int, error) {
		if !p.holdsScene {
			return receive(frame, words)
		}
		p.releaseScene()
		used, err := receive(frame, words)
		return used, errors.Join(err, p.holdScene())
	}
}

// Write has the next frame set the first words of a fixed buffer, before its passes.
func (p *Pipeline) Write(buffer string, words []uint32) error { return p.WriteAt(buffer, 0, words) }

// WriteAt is Write from some word on.
func (p *Pipeline) WriteAt(buffer string, offset int, words []uint32) error {
	if err := p.usable(); err != nil {
		return err
	}
	return p.buffers.Write(buffer, offset, words)
}
