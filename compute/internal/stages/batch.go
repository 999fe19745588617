package stages

import (
	"fmt"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/throng/throng/internal/frustum"
	"github.com/throng/throng/internal/gpu"
	"github.com/throng/throng/internal/precision"
	"github.com/throng/throng/internal/words"
	"github.com/throng/throng/primitives"
)

// A Hit is as in query.glsl. The first of a batch's are a head for each query.
type Hit struct {
	Slot       uint32
	State      primitives.State
	Actor      uint32
	ActorState primitives.State
}

// tally is a query's count, from its head. That of a ray with one hit is only 0 or not.
func (h Hit) tally() uint32 { return h.Slot }

func (h Hit) distance() float32 { return math.Float32frombits(uint32(h.State)) }

// A Batch is what is asked at once.
type Batch struct {
	Questions []Question
	Frustums  []frustum.Solid
	Slots     []uint32 // of actors, and then of primitives
	Actors    int
	// Receive gets mapped memory. With no result, it will never come.
	Receive func(*Result)

	starts        [searches + 1]uint32 // of each search's queries
	queries       []Query              // in that order
	hits, tallies int
	longestList   uint32
	origin        mgl64.Vec3 // of the scene, when it was last asked
}

// A Result answers a [Batch].
type Result struct {
	Frames                       int
	Hits                         []Hit
	Positions                    []mgl32.Vec3
	Transforms                   [][3]mgl32.Vec4
	ActorStates, PrimitiveStates []primitives.State
}

// RoomFor is a limit for a query that has held so many, in a scene that goes on changing.
func RoomFor(count uint32) uint32 { return count + count/4 }

// LayOut gives each question its place, and its part of the hits and of the tallies. It refuses a batch that the device cannot bind.
func (b *Batch) LayOut(device gpu.Info) error {
	b.sortBySearch()
	b.hits, b.tallies, b.longestList = len(b.Questions), len(b.Questions), 0
	for i := range b.Questions {
		q := &b.Questions[i]
		q.firstHit = uint32(b.hits)
		b.hits += int(q.Limit) * q.recordsInHit()
		if q.listWords() > 0 {
			q.list, b.longestList = uint32(b.tallies), max(b.longestList, q.Limit)
			b.tallies += q.listWords()
		}
	}
	size := 4 * max(b.hits*words.In[Hit](), b.tallies, len(b.Questions)*words.In[Query](), len(b.Frustums)*words.In[frustum.Solid](), b.elementWords())
	if size > device.MaxBindingBytes {
		return fmt.Errorf("the batch of queries is %w: it needs a buffer of %d bytes, but %s binds at most %d; split it, or lower the limits",
			gpu.ErrUnsupported, size, device.Name, device.MaxBindingBytes)
	}
	return nil
}

// sortBySearch places the queries of each kernel side by side.
func (b *Batch) sortBySearch() {
	next := uint32(0)
	for search := range searches {
		for i := range b.Questions {
			if q := &b.Questions[i]; q.Search == search {
				q.place = next
				next++
			}
		}
		b.starts[search+1] = next
	}
}

// pack lists the queries as the device takes them.
func (b *Batch) pack() []uint32 {
	b.queries = slices.Grow(b.queries[:0], len(b.Questions))[:len(b.Questions)]
	for _, q := range b.Questions {
		b.queries[q.place] = q.Query
	}
	return words.OfSlice(b.queries)
}

// writtenWords is how much the device wrote in answer.
func (b *Batch) writtenWords(hits []Hit) int {
	written := len(b.Questions)
	for i := range b.Questions {
		q := &b.Questions[i]
		written += q.Listed(hits) * q.recordsInHit()
	}
	return written*words.In[Hit]() + b.elementWords()
}

// outgrow gives more room to each query that must be whole and was cut short, and reports whether any was.
func (b *Batch) outgrow(hits []Hit) (cut bool) {
	for i := range b.Questions {
		if q := &b.Questions[i]; q.Whole && q.Count(hits) > q.Limit {
			q.Limit, cut = RoomFor(q.Count(hits)), true
		}
	}
	return cut
}

// follow keeps the queries where they were in the world, if the origin has moved since they were last asked.
func (b *Batch) follow(origin mgl64.Vec3) {
	shift := precision.Narrow(origin.Sub(b.origin))
	for i := range b.Questions {
		q := &b.Questions[i]
		q.Origin = q.Origin.Sub(shift)
		if q.Search == RegionSearch {
			q.Direction = q.Direction.Sub(shift)
		}
	}
}
