package compute

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"unsafe"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/compute/internal/barrier"
	"github.com/throng/throng/compute/internal/frame"
	"github.com/throng/throng/compute/internal/upload"
	"github.com/throng/throng/internal/feed"
	"github.com/throng/throng/primitives"
	"github.com/throng/throng/profiling"
	"github.com/throng/throng/vk"
)

// Read fills a snapshot with the device's state after the last Step, and blocks until it has.
// That costs the frame under way a submit and a wait. If the context ends during the wait, the
// snapshot is filled later, as by [Pipeline.ReadLater].
func (p *Pipeline) Read(ctx context.Context, into *Snapshot) error {
	if err := cmp.Or(p.claim(into), p.canUseQueue(ctx)); err != nil {
		return err
	}
	err := p.ring.Aside(ctx, func(f *frame.Frame) error { return p.reader.record(f, p.frames, into) })
	if err != nil {
		return p.failUnlessHarmless(ctx, err)
	}
	return nil
}

// ReadLater has the next Step copy the state that it ends with, which costs no submit and no
// wait. The snapshot is Ready at most [Options.InFlight] Steps after that one, or after Flush.
func (p *Pipeline) ReadLater(into *Snapshot) error {
	if err := p.claim(into); err != nil {
		return err
	}
	into.ready, into.awaited = false, true
	p.reader.wanted = append(p.reader.wanted, into)
	return nil
}

func (p *Pipeline) claim(into *Snapshot) error {
	switch err := p.usable(); {
	case err != nil:
		return err
	case into == nil:
		return errors.New("a read needs a snapshot to fill")
	case into.awaited:
		return errors.New("the snapshot is still waiting for its last read: use another until it is Ready")
	}
	return nil
}

// A reader copies positions and states to the host, through memory of each frame's own.
type reader struct {
	ring    *frame.Ring
	mirror  *upload.Mirror
	wanted  []*Snapshot // from the next frame
	parcels [frame.MaxInFlight + 1]parcel
}

// A parcel is one frame's copy: the positions, then the states.
type parcel struct {
	buffer        *vk.Buffer
	history       barrier.History
	slots, frames int
	recipients    []*Snapshot
}

func (r *reader) recordWanted(f *frame.Frame, frames int) error {
	if len(r.wanted) == 0 {
		return nil
	}
	err := r.record(f, frames, r.wanted...)
	r.wanted = r.wanted[:0]
	return err
}

func (r *reader) record(f *frame.Frame, frames int, recipients ...*Snapshot) error {
	positions, states := r.mirror.Columns[feed.PositionColumn], r.mirror.Columns[feed.StateColumn]
	p := &r.parcels[f.Index]
	p.slots, p.frames, p.recipients = positions.Slots, frames, append(p.recipients[:0], recipients...)
	f.Notify(r)
	for _, s := range recipients {
		s.ready, s.awaited = false, true
	}
	if p.slots == 0 {
		return nil
	}

	first, second := positions.Binding(), states.Binding()
	if first.Words+second.Words > p.buffer.Len() {
		buffer, err := r.ring.Device.NewBuffer("snapshot", first.Buffer.Len()+second.Buffer.Len(), vk.ReadbackMemory)
		if err != nil {
			return err
		}
		p.buffer.Close()
		p.buffer, p.history = buffer, barrier.History{}
	}
	f.Declare(positions.Use(vk.CopyRead), states.Use(vk.CopyRead), barrier.Use{Buffer: &p.history, Access: vk.CopyWrite})
	f.Commands.Copy(first.Buffer, p.buffer, vk.Region{Words: first.Words})
	f.Commands.Copy(second.Buffer, p.buffer, vk.Region{To: first.Words, Words: second.Words})
	f.Declare(barrier.Use{Buffer: &p.history, Access: vk.HostAccess})
	r.ring.Work.ReadbackBytes += 4 * (first.Words + second.Words)
	return nil
}

// Finished delivers the frame's parcel.
func (r *reader) Finished(f *frame.Frame) error {
	defer r.ring.Recorder.Enter(r.ring.Recorder.Enter(profiling.Readback))
	p := &r.parcels[f.Index]
	var words []uint32
	if p.slots > 0 {
		var err error
		if words, err = p.buffer.Read(); err != nil {
			return err
		}
	}
	for _, s := range p.recipients {
		s.positions = fill(s.positions, words, p.slots)
		s.states = fill(s.states, words[3*p.slots:], p.slots)
		s.frames, s.ready, s.awaited = p.frames, true, false
	}
	p.recipients = p.recipients[:0]
	return nil
}

// fill makes a list hold the first n elements of the words.
func fill[T mgl32.Vec3 | primitives.State](list []T, words []uint32, n int) []T {
	return append(list[:0], unsafe.Slice((*T)(unsafe.Pointer(unsafe.SliceData(words))), n)...)
}

// abandon frees the snapshots that will never be filled for other reads.
func (r *reader) abandon() {
	waiting := slices.Clone(r.wanted)
	for i := range r.parcels {
		waiting = append(waiting, r.parcels[i].recipients...)
	}
	for _, s := range waiting {
		s.awaited = false
	}
}

func (r *reader) close() {
	for i := range r.parcels {
		r.parcels[i].buffer.Close()
	}
}
