package upload

import (
	"time"

	"github.com/throng/throng/compute/internal/frame"
	"github.com/throng/throng/compute/internal/resource"
	"github.com/throng/throng/internal/clock"
	"github.com/throng/throng/internal/feed"
	"github.com/throng/throng/internal/gpu"
	"github.com/throng/throng/internal/parallel"
	"github.com/throng/throng/internal/triples"
)

// A Stream takes the moves of a scene that keeps no copy of them, and writes each once: into the
// device's buffer, or onto a list in staging memory. A setter cannot wait or allocate on the device.
// So while the device is busy or that memory is too small, moves spill into a list on the host, which
// the upload then copies.
type Stream struct {
	Took time.Duration // in Write, since Expect

	mirror  *Mirror
	column  *Column
	inPlace bool // the next upload is direct
	list    moveList

	// Moves come before their frame has a slot in the ring, so there is one more than can be in flight.
	staging *resource.PerFrame
	turn    int

	method listMethod
	lists  [2]stagedList // what was staged, and what spilled
}

// A stagedList is positions at the start of a staging buffer, with room for their slots after them.
type stagedList struct {
	buffer *gpu.Buffer
	slots  []uint32
}

func (l *stagedList) layout() stagingLayout { return stagingLayout{3 * len(l.slots), len(l.slots)} }

// StreamPositions comes once the columns are loaded.
func (m *Mirror) StreamPositions() *Stream {
	c := m.Columns[feed.PositionColumn]
	c.Words, c.stream = nil, &Stream{mirror: m, column: c, staging: m.pool.NewPerFrame("position stream", gpu.UploadMemory)}
	return c.stream
}

// Expect starts a frame's moves, once the last frame's upload is recorded. Unless they are to go in
// place, it makes room for as many as that frame had.
func (s *Stream) Expect(inPlace bool) error {
	s.inPlace, s.Took = inPlace, 0
	s.turn = (s.turn + 1) % (s.mirror.ring.InFlight() + 1)
	s.list.reset(nil)
	if inPlace {
		return nil
	}
	if moves := s.column.Dirty.Len(); moves > 0 {
		words := 4*moves + gpu.BindingAlignment
		if _, err := s.staging.Reserve(s.turn, words, s.column.stagingCapacity(words)); err != nil {
			return err
		}
	}
	staging := s.staging.At(s.turn)
	if room := (staging.Len() - gpu.BindingAlignment) / 4; room > 0 {
		s.list.reset(triples.Of(staging.Mapped())[:room])
	}
	return nil
}

// Write is the scene's way in. Once the list has begun it takes every move, as it is applied last.
func (s *Stream) Write(moves *feed.Moves, slots int) {
	began := clock.Now()
	if column := s.InPlace(slots); column != nil && !moves.Relative {
		moves.Store(s.mirror.workers, column)
	} else {
		s.list.add(moves, slots)
	}
	s.Took += clock.Since(began)
}

// InPlace is nil unless the next upload is direct, and the device's buffer is free and large enough.
func (s *Stream) InPlace(slots int) []triples.Triple {
	buffer := s.column.Buffer.Buffer
	if s.inPlace && len(s.list.slots) == 0 && slots*s.column.Width <= buffer.Len() && s.mirror.ring.Idle() {
		return triples.Of(buffer.Mapped())[:slots]
	}
	return nil
}

// NoteWriter counts the slowest.
func (s *Stream) NoteWriter(took time.Duration) { s.Took = max(s.Took, took) }

// place is the direct upload of what had to wait. As in [Column.placeAcrossGrowth], the old buffer
// gets the slots that it has.
func (s *Stream) place() {
	c := s.column
	if !c.Grown {
		s.mirror.workers.Run((*spillJob)(s), parallel.Split(len(s.list.slots)).Tasks(), feed.WorthSplitting(c.Size()))
		return
	}
	for i, slot := range s.list.slots {
		buffer := c.Buffer.Buffer
		if int(slot)*c.Width < c.Previous.Len() {
			buffer = c.Previous.Buffer
		}
		triples.Of(buffer.Mapped())[slot] = s.list.spilled[i]
	}
}

type spillJob Stream

func (j *spillJob) Do(task int) {
	from, to := parallel.Split(len(j.list.slots)).Range(task)
	triples.Scatter(triples.Of(j.column.Mapped()), j.list.spilled[from:to], j.list.slots[from:to])
}

// pack, access and record make the stream a method for its column.

func (s *Stream) pack(f *frame.Frame, c *Column) (words int, err error) {
	staged, spilled := s.list.split()
	s.lists = [...]stagedList{{s.staging.At(s.turn).Buffer, staged}, {slots: spilled}}
	if l := &s.lists[1]; len(spilled) > 0 {
		values, _, err := l.layout().stage(f, c)
		if err != nil {
			return 0, err
		}
		l.buffer = c.stagingOf(f)
		copy(triples.Of(values), s.list.spilled)
	}
	for i := range s.lists {
		if l := &s.lists[i]; len(l.slots) > 0 {
			words += s.method.packList(l)
		}
	}
	return words + c.Width*c.Dirty.Len(), nil
}

func (s *Stream) access(c *Column) gpu.Access { return s.method.access(c) }

func (s *Stream) record(m *Mirror, f *frame.Frame, c *Column) error {
	for i := range s.lists {
		if l := &s.lists[i]; len(l.slots) > 0 {
			if err := s.method.recordList(m, f, c, l); err != nil {
				return err
			}
		}
	}
	return nil
}
