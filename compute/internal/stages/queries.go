package stages

import (
	"errors"
	"slices"

	"github.com/throng/throng/compute/internal/frame"
	"github.com/throng/throng/compute/internal/resource"
	"github.com/throng/throng/compute/internal/upload"
	"github.com/throng/throng/internal/columns"
	"github.com/throng/throng/internal/gpu"
	"github.com/throng/throng/internal/words"
)

// Queries is the stage that searches the scene, and copies chosen elements to the host.
type Queries struct {
	*Context
	Index    *Index
	Requests []*Batch // for the next frame

	outgrown []*Batch // to be asked again, with more room
	lanes    []*queryLane
	tallies  *Array
}

// A queryLane has the memory for one batch of each frame.
type queryLane struct {
	stage                    *Queries
	queries, frustums, slots *upload.List
	hits, elements           *resource.PerFrame
	batches                  [frame.MaxInFlight + 1]*Batch
	frames                   [frame.MaxInFlight + 1]int
}

// whole binds all of a buffer.
type whole struct{ *resource.Buffer }

func (w whole) Binding() gpu.Binding { return gpu.Binding{Buffer: w.Buffer.Buffer, Words: w.Len()} }

// RecordRequests is the stage.
func (s *Queries) RecordRequests(f *frame.Frame) error {
	outgrown, err := s.TakeOutgrown()
	s.Requests = append(s.Requests, outgrown...)
	if err != nil {
		return err
	}
	if err := s.Record(f, s.Number+1, s.Requests...); err != nil {
		return err
	}
	s.Requests = s.Requests[:0]
	return nil
}

// TakeOutgrown returns the batches in which a query that must be whole was cut short, ready to be asked again.
// If one no longer fits the device, it is abandoned, and the others stay.
func (s *Queries) TakeOutgrown() ([]*Batch, error) {
	for i, b := range s.outgrown {
		if err := b.LayOut(s.Ring.Device.Info()); err != nil {
			s.outgrown = slices.Delete(s.outgrown, i, i+1)
			b.Receive(nil)
			return nil, err
		}
	}
	taken := s.outgrown
	s.outgrown = nil
	for _, b := range taken {
		b.follow(s.Changes.Origin)
	}
	return taken, nil
}

// Record asks about the scene as it is after so many frames.
func (s *Queries) Record(f *frame.Frame, frames int, batches ...*Batch) error {
	for i, b := range batches {
		if i == len(s.lanes) {
			s.lanes = append(s.lanes, &queryLane{
				stage: s, queries: upload.NewList(s.Pool), frustums: upload.NewList(s.Pool), slots: upload.NewList(s.Pool),
				hits: s.Pool.NewPerFrame("query hits", gpu.ReadbackMemory), elements: s.Pool.NewPerFrame("chosen elements", gpu.ReadbackMemory),
			})
		}
		l := s.lanes[i]
		l.batches[f.Index], l.frames[f.Index] = b, frames
		b.origin = s.Changes.Origin
		if err := errors.Join(s.search(f, l, b), s.gather(f, l, b)); err != nil {
			return err
		}
		f.OnFinish(l)
	}
	return nil
}

// Finished delivers the frame's batch.
func (l *queryLane) Finished(f *frame.Frame) error {
	ring := l.stage.Ring
	defer ring.Recorder.Enter(ring.Recorder.Enter(columns.ReadbackPhase))
	b, r := l.batches[f.Index], Result{Frames: l.frames[f.Index]}
	if len(b.Questions) > 0 {
		data, err := l.hits.At(f.Index).Read()
		if err != nil {
			return err
		}
		r.Hits = words.As[Hit](data)
	}
	if len(b.Slots) > 0 {
		data, err := l.elements.At(f.Index).Read()
		if err != nil {
			return err
		}
		r.takeElements(b, data)
	}
	l.batches[f.Index] = nil
	bytes := 4 * b.writtenWords(r.Hits)
	if b.outgrow(r.Hits) {
		l.stage.outgrown = append(l.stage.outgrown, b)
	} else {
		b.Receive(&r)
	}
	if f.Index < frame.MaxInFlight {
		f.Done.Add(columns.ReadbackBytes, bytes)
	} else { // a one-time submit has no row, so the frame under way pays
		ring.Work.Add(columns.ReadbackBytes, bytes)
	}
	return nil
}

// Abandon tells the batches that will never be answered.
func (s *Queries) Abandon() {
	waiting := slices.Concat(s.Requests, s.outgrown)
	for _, l := range s.lanes {
		waiting = append(waiting, l.batches[:]...)
	}
	for _, b := range waiting {
		if b != nil {
			b.Receive(nil)
		}
	}
}
