package stages

import (
	"errors"
	"slices"

	"github.com/throng/throng/compute/internal/frame"
	"github.com/throng/throng/compute/internal/resource"
	"github.com/throng/throng/compute/internal/shaders"
	"github.com/throng/throng/compute/internal/upload"
	"github.com/throng/throng/internal/columns"
	"github.com/throng/throng/internal/gpu"
	"github.com/throng/throng/internal/layout"
	"github.com/throng/throng/internal/words"
)

const (
	queryShader       shaders.Shader = "query"
	queryFinishShader shaders.Shader = "query_finish"
)

type queryConstants struct{ First, Count, FirstRay, Nodes, Parts uint32 }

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
	stage          *Queries
	queries, slots *upload.List
	hits, elements *resource.PerFrame
	batches        [frame.MaxInFlight + 1]*Batch
	frames         [frame.MaxInFlight + 1]int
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

// TakeOutgrown returns the batches in which a sphere with no limit was cut short, ready to be asked again.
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
				stage: s, queries: upload.NewList(s.Pool), slots: upload.NewList(s.Pool),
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

func (s *Queries) search(f *frame.Frame, l *queryLane, b *Batch) error {
	const slotsInPart, maxItems = 256, 1 << 30
	if len(b.Queries) == 0 {
		return nil
	}
	if s.tallies == nil {
		s.tallies = s.newScratch("query tallies", 1)
	}
	size := b.hits * words.In[Hit]()
	hits, err := l.hits.Reserve(f.Index, size, size)
	if err = errors.Join(err, s.tallies.reserve(f, len(b.Queries)), l.queries.Send(s.Ring, f, words.OfSlice(b.Queries)), s.Index.readyFor(f, len(b.Queries))); err != nil {
		return err
	}
	s.tallies.clear(f)
	x, variant := s.Index.current, s.Index.variant()
	c := queryConstants{FirstRay: uint32(b.FirstRay), Nodes: x.constants.Nodes, Parts: s.header.PrimitiveSlots/slotsInPart + 1}
	if variant&layout.Indexed != 0 {
		c.Parts = (c.Nodes + groupSize - 1) / groupSize * groupSize
	}
	run := func(key shaders.Key, items int) {
		err = errors.Join(err, s.run(f, key, dispatchSize{items: items}, words.Of(&c), x.table, x.boxes, x.loose, l.queries, s.tallies, whole{hits}))
	}
	atOnce := maxItems / int(c.Parts)
	for first := 0; first < len(b.Queries); first += atOnce {
		c.First, c.Count = uint32(first), uint32(min(first+atOnce, len(b.Queries)))
		run(shaders.Key{Shader: queryShader, Variant: variant}, int(c.Count-c.First)*int(c.Parts))
	}
	c.Count = uint32(len(b.Queries))
	run(shaders.Key{Shader: queryFinishShader, Variant: variant & layout.HasOffsets}, len(b.Queries))
	f.Declare(hits.Use(gpu.HostAccess))
	return err
}

// Finished delivers the frame's batch.
func (l *queryLane) Finished(f *frame.Frame) error {
	ring := l.stage.Ring
	defer ring.Recorder.Enter(ring.Recorder.Enter(columns.ReadbackPhase))
	b, r := l.batches[f.Index], Result{Frames: l.frames[f.Index]}
	if len(b.Queries) > 0 {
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
