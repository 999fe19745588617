package stages

import (
	"errors"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/compute/internal/frame"
	"github.com/throng/throng/compute/internal/resource"
	"github.com/throng/throng/compute/internal/shaders"
	"github.com/throng/throng/compute/internal/upload"
	"github.com/throng/throng/internal/words"
	"github.com/throng/throng/primitives"
	"github.com/throng/throng/profiling"
	"github.com/throng/throng/vk"
)

const (
	queryShader       shaders.Shader = "query"
	queryFinishShader shaders.Shader = "query_finish"
)

// A Query is as in query.glsl.
type Query struct {
	Origin                mgl32.Vec3
	Reach                 float32
	Direction             mgl32.Vec3
	Mask, FirstHit, Limit uint32
	_                     [2]uint32
}

// A Hit is as in query.glsl. The first of a batch's are a head for each query, which starts with its tally.
type Hit struct {
	Slot       uint32
	State      primitives.State
	Actor      uint32
	ActorState primitives.State
}

// A Batch is what is asked at once.
type Batch struct {
	Queries        []Query
	FirstRay, Hits int
	Slots          []uint32 // of actors, and then of primitives
	Actors         int
	// Receive gets mapped memory, and returns how many words of it the device wrote. With no result, it will never come.
	Receive func(*Result) (words int)
}

// A Result answers a [Batch].
type Result struct {
	Frames                       int
	Hits                         []Hit
	Positions                    []mgl32.Vec3
	Transforms                   [][3]mgl32.Vec4
	ActorStates, PrimitiveStates []primitives.State
}

type queryConstants struct{ First, Count, FirstRay, Nodes, Parts, BreaksTies uint32 }

// Queries is the stage that searches the scene, and copies chosen elements to the host.
type Queries struct {
	*Context
	Index    *Index
	Requests []*Batch // for the next frame

	lanes   []*queryLane
	tallies *Array
}

// A queryLane has the memory for one batch of each frame.
type queryLane struct {
	ring           *frame.Ring
	queries, slots *upload.List
	hits, elements *resource.PerFrame
	batches        [frame.MaxInFlight + 1]*Batch
	frames         [frame.MaxInFlight + 1]int
}

// whole binds all of a buffer.
type whole struct{ *resource.Buffer }

func (w whole) Binding() vk.Binding { return vk.Binding{Buffer: w.Buffer.Buffer, Words: w.Len()} }

// RecordRequests is the stage.
func (s *Queries) RecordRequests(f *frame.Frame) error {
	if err := s.Record(f, s.Number+1, s.Requests...); err != nil {
		return err
	}
	s.Requests = s.Requests[:0]
	return nil
}

// Record asks about the scene as it is after so many frames.
func (s *Queries) Record(f *frame.Frame, frames int, batches ...*Batch) error {
	for i, b := range batches {
		if i == len(s.lanes) {
			s.lanes = append(s.lanes, &queryLane{
				ring: s.Ring, queries: upload.NewList(s.Pool), slots: upload.NewList(s.Pool),
				hits: s.Pool.NewPerFrame("query hits", vk.ReadbackMemory), elements: s.Pool.NewPerFrame("chosen elements", vk.ReadbackMemory),
			})
		}
		l := s.lanes[i]
		l.batches[f.Index], l.frames[f.Index] = b, frames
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
		s.tallies = s.newScratch("query tallies", 2)
	}
	size := b.Hits * words.In[Hit]()
	hits, err := l.hits.Reserve(f.Index, size, size)
	if err = errors.Join(err, s.tallies.reserve(f, len(b.Queries)), l.queries.Send(s.Ring, f, words.OfSlice(b.Queries)), s.Index.readyFor(f, len(b.Queries))); err != nil {
		return err
	}
	s.tallies.clear(f)
	x, variant := s.Index, s.Index.variant()
	c := queryConstants{FirstRay: uint32(b.FirstRay), Nodes: x.constants.Nodes, Parts: s.header.PrimitiveSlots/slotsInPart + 1}
	if variant&indexed != 0 {
		c.Parts = c.Nodes
	}
	run := func(key shaders.Key, items int) {
		err = errors.Join(err, s.run(f, key, dispatchSize{items: items}, words.Of(&c), x.table, x.boxes, x.loose, l.queries, s.tallies, whole{hits}))
	}
	for pass, first := range [...]int{0, b.FirstRay} {
		for atOnce := maxItems / int(c.Parts); first < len(b.Queries); first += atOnce {
			c.First, c.Count, c.BreaksTies = uint32(first), uint32(min(first+atOnce, len(b.Queries))), uint32(pass)
			run(shaders.Key{Shader: queryShader, Variant: variant}, int(c.Count-c.First)*int(c.Parts))
		}
	}
	c.Count = uint32(len(b.Queries))
	run(shaders.Key{Shader: queryFinishShader}, len(b.Queries))
	f.Declare(hits.Use(vk.HostAccess))
	return err
}

// Finished delivers the frame's batch.
func (l *queryLane) Finished(f *frame.Frame) error {
	defer l.ring.Recorder.Enter(l.ring.Recorder.Enter(profiling.Readback))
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
	bytes := 4 * (b.Receive(&r) + b.ElementWords())
	if f.Index < frame.MaxInFlight {
		f.Done.ReadbackBytes += bytes
	} else { // an aside has no row, so the frame under way pays
		l.ring.Work.ReadbackBytes += bytes
	}
	return nil
}

// Abandon tells the batches that will never be answered.
func (s *Queries) Abandon() {
	waiting := slices.Clone(s.Requests)
	for _, l := range s.lanes {
		waiting = append(waiting, l.batches[:]...)
	}
	for _, b := range waiting {
		if b != nil {
			b.Receive(nil)
		}
	}
}
