package stages

import (
	"math"
	"math/bits"

	"github.com/go-gl/mathgl/mgl32"
)

// A Search is a way in which the device answers. They are in the order of query.glsl.
type Search uint32

// The searches.
const (
	SphereSearch  Search = iota
	RaySearch            // for one hit
	NearestSearch        // for several
	RegionSearch
	searches
)

// A Query is as in query.glsl.
type Query struct {
	Origin                               mgl32.Vec3
	Reach                                float32
	Direction                            mgl32.Vec3
	Mask, firstHit, Limit, list, frustum uint32
}

// A Question is a query with what only the host needs.
type Question struct {
	Query
	Search Search
	Whole  bool // its Limit is only the room that it has so far
	// EachActorOnce is for a region that is Whole.
	EachActorOnce bool

	place uint32 // among the device's queries
}

// Region asks for what is within reach of a box.
func Region(low, high mgl32.Vec3, reach float32) Question {
	const noFrustum = math.MaxUint32
	return Question{Search: RegionSearch, Query: Query{Origin: low, Direction: high, Reach: reach, frustum: noFrustum}}
}

// FrustumRegion asks for what is within reach of an eye, and in one of the batch's frustums, which is relative to that eye.
func FrustumRegion(frustum int, eye mgl32.Vec3, reach float32) Question {
	q := Region(eye, eye, reach)
	q.frustum = uint32(frustum)
	return q
}

// listWords is what it needs of the tallies, beside its own.
func (q *Question) listWords() int {
	switch {
	case q.Search == NearestSearch:
		return int(q.Limit)
	case q.EachActorOnce:
		table := 2 << bits.Len32(q.Limit-1) // as in query_region.comp
		return int(q.Limit) + table
	}
	return 0
}

// recordsInHit is 2 where each hit is followed by its distance.
func (q *Question) recordsInHit() int {
	if q.Search == NearestSearch {
		return 2
	}
	return 1
}

// Count is how many a sphere or a region holds.
func (q *Question) Count(hits []Hit) uint32 { return hits[q.place].tally() }

// Listed is how many hits the device wrote.
func (q *Question) Listed(hits []Hit) int {
	if q.EachActorOnce && q.Count(hits) > q.Limit {
		return 0
	}
	return int(min(q.Count(hits), q.Limit))
}

// Hit is one of those that are listed.
func (q *Question) Hit(hits []Hit, i int) Hit { return hits[int(q.firstHit)+i*q.recordsInHit()] }

// Distance is that of one of a ray's hits.
func (q *Question) Distance(hits []Hit, i int) float32 {
	if q.Search == RaySearch {
		return hits[q.place].distance()
	}
	return hits[int(q.firstHit)+i*q.recordsInHit()+1].distance()
}
