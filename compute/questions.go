package compute

import (
	"cmp"
	"errors"
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/compute/internal/stages"
	"github.com/throng/throng/internal/frustum"
	"github.com/throng/throng/internal/precision"
	"github.com/throng/throng/primitives"
)

// A listing is what spheres, boxes and frustums have in common.
type listing struct {
	mask          primitives.Layers
	limit         int
	eachActorOnce bool
}

// pack checks the queries, and fills the batch with the spheres, boxes, frustums and rays, in that order.
func (a *Answers) pack(q Queries) error {
	b := &a.batch
	b.Questions, b.Frustums, a.limits = b.Questions[:0], b.Frustums[:0], a.limits[:0]
	a.asked = shapeCounts{len(q.Spheres), len(q.Boxes), len(q.Frustums)}
	return cmp.Or(
		packEach("sphere", q.Spheres, a.packSphere),
		packEach("box", q.Boxes, a.packBox),
		packEach("frustum", q.Frustums, a.packFrustum),
		packEach("ray", q.Rays, a.packRay))
}

func packEach[Q SphereQuery | BoxQuery | FrustumQuery | Ray](kind string, queries []Q, pack func(Q) error) error {
	for i, query := range queries {
		err := pack(query)
		if errors.Is(err, primitives.ErrNotFinite) {
			return fmt.Errorf("%s %d is %w", kind, i, err)
		} else if err != nil {
			return fmt.Errorf("%s %d: %w", kind, i, err)
		}
	}
	return nil
}

func (a *Answers) packSphere(s SphereQuery) error {
	switch {
	case !finite(s.Center[:]...) || !finite(s.Radius):
		return primitives.ErrNotFinite
	case s.Radius < 0:
		return fmt.Errorf("its radius %v is negative", s.Radius)
	}
	question := stages.Question{Search: stages.SphereSearch, Query: stages.Query{Origin: s.Center, Reach: s.Radius}}
	if s.EachActorOnce {
		question = stages.Region(s.Center, s.Center, s.Radius)
	}
	return a.packListing(question, listing{s.Mask, s.Limit, s.EachActorOnce})
}

func (a *Answers) packBox(b BoxQuery) error {
	switch {
	case !finite(b.Min[:]...) || !finite(b.Max[:]...):
		return primitives.ErrNotFinite
	case b.Min[0] > b.Max[0] || b.Min[1] > b.Max[1] || b.Min[2] > b.Max[2]:
		return fmt.Errorf("its Min %v is past its Max %v on some axis", b.Min, b.Max)
	}
	return a.packListing(stages.Region(b.Min, b.Max, 0), listing{b.Mask, b.Limit, b.EachActorOnce})
}

func (a *Answers) packFrustum(f FrustumQuery) error {
	eye, _ := frustum.Eye(f.ViewProjection, f.Eye, f.MaxDistance)
	switch {
	case !finite(f.ViewProjection[:]...) || !finite(eye[:]...) || !finite(f.MaxDistance):
		return primitives.ErrNotFinite
	case f.MaxDistance < 0:
		return fmt.Errorf("its distance %v is negative", f.MaxDistance)
	}
	solid, ok := frustum.SolidOf(f.ViewProjection, eye)
	if !ok {
		return errors.New("its ViewProjection is zero or singular")
	}
	question := stages.FrustumRegion(len(a.batch.Frustums), eye, cmp.Or(f.MaxDistance, math.MaxFloat32))
	a.batch.Frustums = append(a.batch.Frustums, solid)
	return a.packListing(question, listing{f.Mask, f.Limit, f.EachActorOnce})
}

// packListing leaves a limit on actors to the host, as the device must keep them all to count each once.
func (a *Answers) packListing(question stages.Question, l listing) error {
	if l.limit < 0 {
		return fmt.Errorf("its limit %d is negative", l.limit)
	}
	question.Mask, question.Limit = maskOf(l.mask), uint32(min(l.limit, math.MaxInt32))
	question.EachActorOnce, question.Whole = l.eachActorOnce, l.limit == 0 || l.eachActorOnce
	if question.Whole {
		question.Limit = a.firstRoom(len(a.batch.Questions))
	}
	a.batch.Questions = append(a.batch.Questions, question)
	a.limits = append(a.limits, cmp.Or(l.limit, math.MaxInt))
	return nil
}

// firstRoom is for a question that must be whole. Answers that are reused expect about what they got last time.
func (a *Answers) firstRoom(question int) uint32 {
	const sharedRoom, leastRoom = 1 << 16, 256 // the first takes 1 MiB
	room := uint32(max(sharedRoom/a.asked.total(), leastRoom))
	if len(a.overlaps) != a.asked.total() {
		return room
	}
	return max(room, stages.RoomFor(uint32(a.overlaps[question].Count)))
}

func (a *Answers) packRay(r Ray) error {
	direction := precision.Widen(r.Direction)
	switch {
	case !finite(r.Origin[:]...) || !finite(r.Direction[:]...) || !finite(r.MaxDistance):
		return primitives.ErrNotFinite
	case r.Direction == mgl32.Vec3{}:
		return errors.New("it has no direction")
	case r.MaxDistance < 0:
		return fmt.Errorf("its distance %v is negative", r.MaxDistance)
	case r.Nearest < 0 || r.Nearest > MaxNearest:
		return fmt.Errorf("it asks for its nearest %d hits, and may ask for 1 to %d", r.Nearest, MaxNearest)
	}
	question := stages.Question{Search: stages.RaySearch, Query: stages.Query{
		Origin: r.Origin, Direction: precision.Narrow(direction.Normalize()), Reach: cmp.Or(r.MaxDistance, math.MaxFloat32), Mask: maskOf(r.Mask), Limit: 1,
	}}
	if r.Nearest > 1 {
		question.Search, question.Limit = stages.NearestSearch, uint32(r.Nearest)
	}
	a.batch.Questions = append(a.batch.Questions, question)
	return nil
}
