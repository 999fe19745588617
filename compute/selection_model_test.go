package compute

import (
	"cmp"
	"math"
	"reflect"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/throng/throng/primitives"
)

// A shape gives how far a sphere lies outside it, or nothing positive for one that reaches in.
type shape func(center mgl64.Vec3, radius float64) float64

func boxShape(low, high mgl32.Vec3, reach float32) shape {
	return func(center mgl64.Vec3, radius float64) float64 {
		var nearest mgl64.Vec3
		for axis := range nearest {
			nearest[axis] = mgl64.Clamp(center[axis], float64(low[axis]), float64(high[axis]))
		}
		if nearest == center {
			return math.Inf(-1)
		}
		return nearest.Sub(center).Len() - radius - float64(reach)
	}
}

// frustumShape takes the corners of clip space back to the world, and measures to the twelve triangles between them.
func frustumShape(viewProjection mgl32.Mat4) shape {
	var matrix mgl64.Mat4
	for i, v := range viewProjection {
		matrix[i] = float64(v)
	}
	var corners [8]mgl64.Vec3
	for i := range corners {
		corners[i] = mgl64.TransformCoordinate(mgl64.Vec3{float64(i&1*2 - 1), float64(i&2 - 1), float64(i / 4)}, matrix.Inv())
	}
	return func(center mgl64.Vec3, radius float64) float64 {
		if behindAPlane := gapTo(View{ViewProjection: viewProjection}, center) - radius; behindAPlane > 1 {
			return behindAPlane // the true gap is no smaller, and slow to find
		}
		if clip := matrix.Mul4x1(center.Vec4(1)); max(clip[0], -clip[0], clip[1], -clip[1], clip[2]) <= clip[3] && clip[2] >= 0 {
			return min(gapTo(View{ViewProjection: viewProjection}, center), 0) - radius
		}
		nearest := math.Inf(1)
		for _, face := range [6][4]int{{0, 1, 3, 2}, {4, 5, 7, 6}, {0, 1, 5, 4}, {2, 3, 7, 6}, {0, 2, 6, 4}, {1, 3, 7, 5}} {
			a, b, c, d := corners[face[0]], corners[face[1]], corners[face[2]], corners[face[3]]
			nearest = min(nearest, toTriangle(center, a, b, c), toTriangle(center, a, c, d))
		}
		return nearest - radius
	}
}

func toTriangle(p, a, b, c mgl64.Vec3) float64 {
	normal, nearest, isOver := b.Sub(a).Cross(c.Sub(a)).Normalize(), math.Inf(1), true
	for _, side := range [3][2]mgl64.Vec3{{a, b}, {b, c}, {c, a}} {
		along, to := side[1].Sub(side[0]), p.Sub(side[0])
		nearest = min(nearest, to.Sub(along.Mul(mgl64.Clamp(to.Dot(along)/along.LenSqr(), 0, 1))).Len())
		isOver = isOver && along.Cross(to).Dot(normal) >= 0
	}
	if isOver {
		return math.Abs(p.Sub(a).Dot(normal))
	}
	return nearest
}

// equip gives every third actor more primitives, in slots far from its first.
func (s *swarm) equip() {
	for i := 0; i < len(s.members)/2; i += 3 {
		for range 1 + i%4 {
			m := *s.members[i]
			m.Position = mgl32.Vec3{s.random.Float32() - 0.5, s.random.Float32() - 0.5, s.random.Float32() - 0.5}.Mul(20)
			m.Bounds.Radius, m.Layers = 4*s.random.Float32(), primitives.Layers(s.random.IntN(4))
			m.id.Primitive = s.add(m.id.Actor, m.Primitive)
			s.members = append(s.members, &m)
		}
	}
}

const fewHits = 7

// selections come in fours: by primitive and by actor, each whole and with a limit.
func (s *swarm) selections() (q Queries) {
	near := func() mgl32.Vec3 {
		return mgl32.Vec3{s.random.Float32() - 0.5, s.random.Float32() - 0.5}.Mul(400).Sub(s.origin)
	}
	pixel := func() mgl32.Vec2 { return mgl32.Vec2{1600 * s.random.Float32(), 900 * s.random.Float32()} }
	perspective := mgl32.Perspective(1, 16.0/9, 20, 400)
	reversed := mgl32.Translate3D(0, 0, 1).Mul4(mgl32.Scale3D(1, 1, -1)).Mul4(VulkanClip())
	for i, lens := range []mgl32.Mat4{VulkanClip().Mul4(perspective), reversed.Mul4(perspective), VulkanClip().Mul4(mgl32.Ortho(-160, 160, -90, 90, 1, 200))} {
		mask, target, from := primitives.Layers(i%2*s.random.IntN(8)), near(), pixel()
		eye := target.Add(mgl32.Vec3{-70, 60 * s.random.Float32(), 120})
		view := View{ViewProjection: lens.Mul4(mgl32.LookAtV(eye, target, mgl32.Vec3{0, 0, 1})), Mask: mask}
		sphere := SphereQuery{Center: near(), Radius: float32(40 * i), Mask: mask}
		box := BoxQuery{Min: target, Max: target.Add(mgl32.Vec3{90, 70, 10}.Mul(float32(i))), Mask: mask}
		dragged, clicked := view.Rectangle(from, pixel(), mgl32.Vec2{1600, 900}), view.Rectangle(from, from, mgl32.Vec2{1600, 900})
		if i == 1 {
			box.Min[2], box.Max[2] = -math.MaxFloat32, math.MaxFloat32
			dragged.Eye, dragged.MaxDistance = eye, 170
		}
		for _, frustum := range []FrustumQuery{dragged, clicked} {
			for kind := range 4 {
				frustum.Limit, frustum.EachActorOnce = kind%2*fewHits, kind >= 2
				q.Frustums = append(q.Frustums, frustum)
			}
		}
		for kind := range 4 {
			sphere.Limit, sphere.EachActorOnce = kind%2*fewHits, kind >= 2
			box.Limit, box.EachActorOnce = sphere.Limit, sphere.EachActorOnce
			q.Spheres, q.Boxes = append(q.Spheres, sphere), append(q.Boxes, box)
		}
		ray := Ray{Origin: near().Add(mgl32.Vec3{-500}), Direction: mgl32.Vec3{3, s.random.Float32() - 0.5}, MaxDistance: float32(i%2) * 600, Mask: mask}
		for _, ray.Nearest = range []int{MaxNearest, 0, 2, fewHits} {
			q.Rays = append(q.Rays, ray)
		}
	}
	return q
}

// checkOverlaps holds the first of four against the model, and the others against that.
func (s *swarm) checkOverlaps(probes []probe, inside shape, mask primitives.Layers, got []Overlap) {
	s.t.Helper()
	all, found := got[0].Hits, map[Hit]bool{}
	for _, hit := range all {
		found[hit] = true
	}
	right := 0
	s.shown(probes, mask, func(m *member, center mgl64.Vec3, radius float64) {
		gap := inside(center.Sub(wide(s.origin)), radius)
		if found[m.id] {
			right++
		}
		if found[m.id] != (gap <= 0) && math.Abs(gap) > edge+1e-6*radius {
			s.t.Fatalf("frame %d: %v is %v outside, and found: %t", s.frames-1, m.id, gap, found[m.id])
		}
	})
	if got[0].Count != right || len(all) != right || !slices.IsSortedFunc(all, bySlot) {
		s.t.Fatalf("frame %d: %d of %d are listed, and %d are right: %v", s.frames-1, len(all), got[0].Count, right, all)
	}
	if few := got[1]; few.Count != right || len(few.Hits) != min(right, fewHits) || slices.ContainsFunc(few.Hits, func(h Hit) bool { return !found[h] }) {
		s.t.Fatalf("frame %d: with a limit, got %v of %d", s.frames-1, few, right)
	}
	once := firstOfEachActor(all)
	for i, want := range [][]Hit{once, once[:min(len(once), fewHits)]} {
		if o := got[2+i]; o.Count != len(once) || !slices.Equal(o.Hits, want) {
			s.t.Fatalf("frame %d: by actor, got %v, want %v of %d", s.frames-1, o, want, len(once))
		}
	}
}

func bySlot(a, b Hit) int { return cmp.Compare(a.Primitive.Slot(), b.Primitive.Slot()) }

func firstOfEachActor(hits []Hit) (once []Hit) {
	seen := map[primitives.ID]bool{}
	for _, hit := range hits {
		if !seen[hit.Actor] {
			once = append(once, hit)
		}
		seen[hit.Actor] = true
	}
	return once
}

// checkCrossings holds the first of four against the model, and the others against that.
func (s *swarm) checkCrossings(probes []probe, rays []Ray, got []RayHit) {
	s.t.Helper()
	ray, hits, right := rays[0], got[0].Hits, 0
	end := float64(cmp.Or(ray.MaxDistance, math.MaxFloat32))
	if len(hits) == ray.Nearest {
		end = float64(hits[len(hits)-1].Distance)
	}
	s.shown(probes, ray.Mask, func(m *member, center mgl64.Vec3, radius float64) {
		to := center.Sub(wide(ray.Origin)).Sub(wide(s.origin))
		along := to.Dot(wide(ray.Direction).Normalize())
		aside := to.Cross(wide(ray.Direction).Normalize()).Len()
		halfChord := math.Sqrt(max(radius*radius-aside*aside, 0))
		away, slack := max(along-halfChord, 0), 0.05+1e-5*to.Len()
		at := slices.IndexFunc(hits, func(c Crossing) bool { return c.Hit == m.id })
		switch {
		case at < 0 && aside < radius-slack && along+halfChord > slack && away < end-slack:
			s.t.Fatalf("frame %d: %+v missed %v at %v: %v", s.frames-1, ray, m.id, away, hits)
		case at >= 0 && aside < radius+slack && along+halfChord > -slack && math.Abs(float64(hits[at].Distance)-away) < slack:
			right++
		}
	})
	if right != len(hits) || right > ray.Nearest || !slices.IsSortedFunc(hits, byDistance) {
		s.t.Fatalf("frame %d: %+v has %d right hits in %v", s.frames-1, ray, right, hits)
	}
	for i, answer := range got {
		var want RayHit
		if len(hits) > 0 {
			want = RayHit{hits[0].Hit, true, hits[0].Distance, hits[:min(len(hits), max(rays[i].Nearest, 1))]}
		}
		if !reflect.DeepEqual(answer, want) {
			s.t.Fatalf("frame %d: %+v gave %v, want %v", s.frames-1, rays[i], answer, want)
		}
	}
}

func byDistance(a, b Crossing) int {
	return cmp.Or(cmp.Compare(a.Distance, b.Distance), bySlot(a.Hit, b.Hit))
}

func (s *swarm) checkSelections(probes []probe, q Queries, a *Answers) {
	s.t.Helper()
	if !a.Ready() || a.Frames() != s.frames {
		s.t.Fatalf("after %d frames the answers are of %d", s.frames, a.Frames())
	}
	for i := 0; i < len(q.Spheres); i += 4 {
		sphere, box := q.Spheres[i], q.Boxes[i]
		s.checkOverlaps(probes, boxShape(sphere.Center, sphere.Center, sphere.Radius), sphere.Mask, a.Spheres[i:][:4])
		s.checkOverlaps(probes, boxShape(box.Min, box.Max, 0), box.Mask, a.Boxes[i:][:4])
		s.checkCrossings(probes, q.Rays[i:][:4], a.Rays[i:][:4])
	}
	for i := 0; i < len(q.Frustums); i += 4 {
		f := q.Frustums[i]
		inFrustum, inReach := frustumShape(f.ViewProjection), boxShape(f.Eye, f.Eye, cmp.Or(f.MaxDistance, math.MaxFloat32))
		inBoth := func(center mgl64.Vec3, radius float64) float64 {
			return max(inFrustum(center, radius), inReach(center, radius))
		}
		s.checkOverlaps(probes, inBoth, f.Mask, a.Frustums[i:][:4])
	}
}

func TestSelectionsMatchBruteForce(t *testing.T) {
	for name, size := range map[string]int{"plain": 3000, "indexed": indexedSize} {
		t.Run(name, func(t *testing.T) {
			s := newSwarm(t, openDevice(t), Options{}, size, false)
			s.equip()
			var later, now Answers
			mostRepeats, mostCrossings := 0, 0
			for frame := range 6 {
				for range 200 {
					s.change()
				}
				if shift := (mgl32.Vec3{64, -32, 8}); frame%2 == 1 {
					must(t, s.Rebase(shift))
					s.origin = s.origin.Add(shift)
				}
				q := s.selections()
				must(t, s.QueryLater(q, &later))
				s.step()
				must(t, s.Query(t.Context(), q, &now))
				probes := s.probes()
				s.checkSelections(probes, q, &later)
				s.checkSelections(probes, q, &now)
				if s.cull.Index.Built() != (size == indexedSize) {
					t.Fatalf("frame %d has an index: %t", frame, s.cull.Index.Built())
				}
				mostRepeats = max(mostRepeats, now.Frustums[0].Count-now.Frustums[2].Count)
				mostCrossings = max(mostCrossings, len(now.Rays[0].Hits))
			}
			if mostRepeats < fewHits || mostCrossings <= fewHits {
				t.Errorf("the scene is too thin to tell: %d repeated actors, and %d hits on a ray", mostRepeats, mostCrossings)
			}
		})
	}
}
