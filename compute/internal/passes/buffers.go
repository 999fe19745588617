package passes

import (
	"errors"
	"fmt"
	"slices"

	"github.com/throng/throng/compute/internal/barrier"
	"github.com/throng/throng/compute/internal/frame"
	"github.com/throng/throng/internal/feed"
	"github.com/throng/throng/primitives"
	"github.com/throng/throng/profiling"
	"github.com/throng/throng/vk"
)

// A UserBuffer is an array of a user's own.
type UserBuffer struct {
	Array
	Initial    []uint32
	EveryFrame bool // it is cleared before the users' passes

	// If it is cleared and a pass on demand writes to it, what the last frame left is kept for each aside.
	writtenAside, isKept bool
	kept                 Array
}

// CheckName wants a name that is new among the columns and buffers.
func (s *Scene) CheckName(name string, columns []feed.Column) error {
	taken := slices.ContainsFunc(columns, func(c feed.Column) bool { return c.Name == name }) ||
		slices.ContainsFunc(s.outboxes, func(o *Outbox) bool { return o.Name == name })
	for _, a := range s.Arrays() {
		taken = taken || a.Name == name
	}
	if taken {
		return errors.New("the scene already has a column or buffer of that name")
	}
	return nil
}

// AddBuffer comes before the first frame.
func (s *Scene) AddBuffer(b *UserBuffer, scratch bool) {
	if !scratch {
		b.Layout = b.plainLayout()
	}
	s.buffers = append(s.buffers, b)
}

func (s *Scene) find(name string) Resource {
	for _, c := range s.mirror.Columns[feed.FirstFieldColumn:] {
		if c.Name == name {
			return c
		}
	}
	for _, b := range s.buffers {
		if b.Name == name {
			return &b.Array
		}
	}
	for _, o := range s.outboxes {
		if o.Name == name {
			return o
		}
	}
	return nil
}

type write struct {
	to    *Array
	words []uint32
}

// Write has the next frame set the first words of a fixed buffer. It keeps a copy of them.
func (s *Scene) Write(name string, words []uint32) error {
	to, ok := s.find(name).(*Array)
	if !ok || to.Per != primitives.List || len(words) > to.Width {
		return fmt.Errorf("there is no fixed buffer %q with room for %d words", name, len(words))
	}
	s.writes = append(s.writes, write{to, slices.Clone(words)})
	return nil
}

// PrepareBuffers gives users' buffers their first contents, clears those that ask, and sends what
// the host has written.
func (s *Scene) PrepareBuffers(f *frame.Frame) {
	for _, b := range s.buffers {
		if len(b.Initial) > 0 {
			b.write(f, b.Initial)
			b.Initial = nil
		} else if b.EveryFrame {
			b.clear(f)
			b.isKept = false
		}
	}
	for _, w := range s.writes {
		w.to.write(f, w.words)
		s.ring.Work.UploadBytes += 4 * len(w.words)
	}
	s.writes = nil
}

// NoteOnDemand comes for each pass that runs in asides.
func (s *Scene) NoteOnDemand(u *UserPass) {
	for _, declared := range u.program.buffers {
		for _, b := range s.buffers {
			if b.EveryFrame && declared.Set == 1 && !declared.ReadOnly && u.own[declared.Binding] == &b.Array {
				b.writtenAside, b.kept = true, Array{Name: b.Name + " as of the frame", Per: b.Per, Width: b.Width}
			}
		}
	}
}

// PrepareAside takes what earlier asides wrote back out of the buffers that frames clear.
func (s *Scene) PrepareAside(f *frame.Frame) error {
	for _, b := range s.buffers {
		switch all := (vk.Region{Words: b.words}); {
		case !b.writtenAside || b.words == 0:
		case b.isKept:
			b.copyFrom(f, &b.kept, all)
		default:
			if err := b.kept.reserve(s.ring.Device, f, b.words/b.Width); err != nil {
				return err
			}
			b.kept.copyFrom(f, &b.Array, all)
			b.isKept = true
		}
	}
	return nil
}

// An Outbox is host memory that kernels write to, one for each frame in flight. So the host reads
// only what they wrote, and can still give them room for the worst case.
type Outbox struct {
	Name    string
	Words   int
	Receive func(frame int, words []uint32) (used int, err error)

	ring    *frame.Ring
	current int
	boxes   [frame.MaxInFlight]struct {
		buffer  *vk.Buffer
		history barrier.History
		frame   int
	}
}

// AddOutbox comes before the first frame.
func (s *Scene) AddOutbox(o *Outbox) {
	o.ring = s.ring
	s.outboxes = append(s.outboxes, o)
}

// HasOutboxes reports whether there are any.
func (s *Scene) HasOutboxes() bool { return len(s.outboxes) > 0 }

// Binding covers this frame's memory.
func (o *Outbox) Binding() vk.Binding {
	return vk.Binding{Buffer: o.boxes[o.current].buffer, Words: o.Words}
}

// Use says that a pass touches it.
func (o *Outbox) Use(access vk.Access) barrier.Use {
	return barrier.Use{Buffer: &o.boxes[o.current].history, Access: access}
}

// OpenOutboxes zeroes the first word of each, for kernels to count in.
func (s *Scene) OpenOutboxes(f *frame.Frame) (err error) {
	for _, o := range s.outboxes {
		box := &o.boxes[f.Index]
		if box.buffer == nil {
			if box.buffer, err = s.ring.Device.NewBuffer(o.Name, o.Words, vk.ReadbackMemory); err != nil {
				return err
			}
		}
		o.current, box.frame = f.Index, int(s.header.Frame)
		f.Declare(o.Use(vk.CopyWrite))
		f.Commands.Zero(box.buffer, 0, 1)
		f.Notify(o)
	}
	return nil
}

// CloseOutboxes comes after the last pass.
func (s *Scene) CloseOutboxes(f *frame.Frame) {
	for _, o := range s.outboxes {
		f.Declare(o.Use(vk.HostAccess))
	}
}

// Finished delivers what the frame wrote.
func (o *Outbox) Finished(f *frame.Frame) error {
	defer o.ring.Recorder.Enter(o.ring.Recorder.Enter(profiling.Readback))
	box := &o.boxes[f.Index]
	words, err := box.buffer.Read()
	if err != nil {
		return err
	}
	used, err := o.Receive(box.frame, words)
	f.Done.ReadbackBytes += 4 * min(max(used, 0), len(words))
	return err
}

func (o *Outbox) close() {
	for i := range o.boxes {
		o.boxes[i].buffer.Close()
	}
}
