package compute

import (
	"cmp"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/compute/internal/stages"
	"github.com/throng/throng/primitives"
)

// Answers has one for each of some [Queries], in their order. The zero value is ready to be filled, and filling
// it again reuses its memory. Until that is done, the fields show the answers before.
type Answers struct {
	Spheres    []Overlap
	Boxes      []Overlap
	Frustums   []Overlap
	Rays       []RayHit
	Actors     []ActorPosition
	Primitives []PrimitiveTransform

	ready, awaited bool
	frames         int
	batch          stages.Batch
	actors         []primitives.ID
	parts          []primitives.PrimitiveID
	asked          shapeCounts
	limits         []int // of the spheres, boxes and frustums, like overlaps

	overlaps  []Overlap
	hits      []Hit      // of all the overlaps
	crossings []Crossing // of all the rays
}

type shapeCounts struct{ spheres, boxes, frustums int }

func (c shapeCounts) total() int { return c.spheres + c.boxes + c.frustums }

// A Hit is a primitive and its actor.
type Hit struct {
	Primitive primitives.PrimitiveID
	Actor     primitives.ID
}

// An Overlap is what reaches into a sphere, a box or a frustum.
type Overlap struct {
	Count int   // more than are listed, if that passed the limit
	Hits  []Hit // by their primitives' slots
}

// A RayHit is what a ray hits first. One that starts within some bounds hits them at the distance 0.
type RayHit struct {
	Hit
	Found    bool
	Distance float32
	Hits     []Crossing // as many as the ray's Nearest asks for, if there are; the first is the one above
}

// A Crossing is a hit on a ray, with the distance at which the ray enters its bounds.
type Crossing struct {
	Hit
	Distance float32
}

// An ActorPosition is zero unless the actor was alive on the device.
type ActorPosition struct {
	Alive    bool
	Position mgl32.Vec3
}

// A PrimitiveTransform is zero unless the primitive was alive on the device.
type PrimitiveTransform struct {
	Alive        bool
	LocalToWorld mgl32.Mat4 // without the offset
}

// Ready reports whether the last queries have been answered.
func (a *Answers) Ready() bool { return a.ready }

// Frames is how many frames the pipeline had run.
func (a *Answers) Frames() int { return a.frames }

func (a *Answers) choose(actors []primitives.ID, parts []primitives.PrimitiveID) {
	b := &a.batch
	a.actors, a.parts, b.Slots, b.Actors = append(a.actors[:0], actors...), append(a.parts[:0], parts...), b.Slots[:0], len(actors)
	for _, id := range actors {
		b.Slots = append(b.Slots, id.Slot())
	}
	for _, id := range parts {
		b.Slots = append(b.Slots, id.Slot())
	}
}

func (a *Answers) receive(r *stages.Result) {
	if a.awaited = false; r == nil {
		return
	}
	a.ready, a.frames, a.Actors, a.Primitives = true, r.Frames, a.Actors[:0], a.Primitives[:0]
	for i, id := range a.actors {
		var answer ActorPosition
		if there, alive := r.ActorStates[i].Actor(id.Slot()); alive && there == id {
			answer = ActorPosition{true, r.Positions[i]}
		}
		a.Actors = append(a.Actors, answer)
	}
	for i, id := range a.parts {
		var answer PrimitiveTransform
		if there, alive := r.PrimitiveStates[i].Primitive(id.Slot()); alive && there == id {
			rows := r.Transforms[i]
			answer = PrimitiveTransform{true, mgl32.Mat4FromRows(rows[0], rows[1], rows[2], mgl32.Vec4{3: 1})}
		}
		a.Primitives = append(a.Primitives, answer)
	}
	a.receiveHits(r.Hits)
}

func (a *Answers) receiveHits(hits []stages.Hit) {
	a.overlaps, a.Rays, a.hits, a.crossings = a.overlaps[:0], a.Rays[:0], a.hits[:0], a.crossings[:0]
	for i := range a.batch.Questions {
		question := &a.batch.Questions[i]
		if i < a.asked.total() {
			a.overlaps = append(a.overlaps, a.receiveOverlap(question, hits, a.limits[i]))
		} else {
			a.Rays = append(a.Rays, a.receiveRay(question, hits))
		}
	}
	firstBox, firstFrustum := a.asked.spheres, a.asked.spheres+a.asked.boxes
	a.Spheres = slices.Clip(a.overlaps[:firstBox])
	a.Boxes = slices.Clip(a.overlaps[firstBox:firstFrustum])
	a.Frustums = slices.Clip(a.overlaps[firstFrustum:])
}

func (a *Answers) receiveOverlap(question *stages.Question, hits []stages.Hit, limit int) Overlap {
	first := len(a.hits)
	for i := range question.Listed(hits) {
		a.hits = append(a.hits, hitOf(question.Hit(hits, i)))
	}
	own := a.hits[first:]
	slices.SortFunc(own, func(x, y Hit) int { return cmp.Compare(x.Primitive.Slot(), y.Primitive.Slot()) })
	return Overlap{Count: int(question.Count(hits)), Hits: slices.Clip(own[:min(len(own), limit)])}
}

func (a *Answers) receiveRay(question *stages.Question, hits []stages.Hit) RayHit {
	first := len(a.crossings)
	for i := range question.Listed(hits) {
		a.crossings = append(a.crossings, Crossing{hitOf(question.Hit(hits, i)), question.Distance(hits, i)})
	}
	own := slices.Clip(a.crossings[first:])
	if len(own) == 0 {
		return RayHit{}
	}
	return RayHit{Hit: own[0].Hit, Found: true, Distance: own[0].Distance, Hits: own}
}

func hitOf(h stages.Hit) (hit Hit) {
	hit.Primitive, _ = h.State.Primitive(h.Slot)
	hit.Actor, _ = h.ActorState.Actor(h.Actor)
	return hit
}
