package compute

import (
	"cmp"
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/throng/throng/internal/layout"
	"github.com/throng/throng/internal/testdriver"
	"github.com/throng/throng/primitives"
	"github.com/throng/throng/vk"
)

// A swarm is a scene with all that the index must cope with. Its model takes the
// bounds from the probes, which another test holds against mathgl, and tests every one of them.
type swarm struct {
	*probeRig
	random  *rand.Rand
	members []*member
	views   []View
	origin  mgl32.Vec3
}

type member struct {
	primitives.Primitive
	id     Hit
	static bool
}

var swarmLODs = [][]LOD{{{30, Mesh{IndexCount: 20}}, {70, Mesh{IndexCount: 21}}}, nil, {{50, Mesh{IndexCount: 22}}}}

func newSwarm(t *testing.T, device *vk.Device, options Options, size int, culls bool) *swarm {
	camera := VulkanClip().Mul4(mgl32.Perspective(1, 1.5, 1, 500)).Mul4(mgl32.LookAtV(mgl32.Vec3{5, 5, 5}, mgl32.Vec3{90, 30, 0}, mgl32.Vec3{0, 0, 1}))
	s := &swarm{random: rand.New(rand.NewPCG(uint64(options.InFlight), uint64(options.Upload))), views: []View{
		{ViewProjection: camera, Eye: mgl32.Vec3{5, 5, 5}, MaxDistance: 120}, {Eye: mgl32.Vec3{-90}, MaxDistance: 60, Mask: 6}, {Mask: 8},
	}}
	if culls {
		options.Culling = &Culling{Meshes: []Mesh{{IndexCount: 10}, {IndexCount: 11}, {IndexCount: 12}}, LODs: swarmLODs, View: s.views[0], MoreViews: s.views[1:]}
	}
	s.probeRig = newProbeRig(t, device, options)
	must(t, s.scene.SetBands(primitives.Band{Distance: 100, Every: 1, Fade: 0.5}, primitives.Band{Distance: 300, Every: 1}))
	for range size {
		s.join()
	}
	return s
}

func (s *swarm) place() mgl32.Vec3 {
	if s.random.IntN(300) == 0 {
		return mgl32.Vec3{1e7 * s.random.Float32(), 0, -1e6}
	}
	return mgl32.Vec3{s.random.Float32() - 0.5, s.random.Float32() - 0.5, s.random.Float32()/8 - 0.06}.Mul(800).Sub(s.origin)
}

func (s *swarm) offset() primitives.Offset {
	return primitives.Offset{Target: s.place(), Fade: s.random.Float32() / 4, ByBand: s.random.IntN(2) == 0}
}

func (s *swarm) join() {
	m, actor := &member{static: s.random.IntN(4) == 0}, primitives.Actor{Position: s.place()}
	m.Mesh, m.Bounds.Radius = s.random.Uint32N(3), 3*s.random.Float32()
	switch s.random.IntN(100) {
	case 0:
		m.Bounds.Radius = 300
	case 1:
		m.Offset = s.offset()
	case 2:
		m.Hidden = true
	case 3, 4, 5, 6:
		m.Layers = primitives.Layers(s.random.IntN(16))
	case 7:
		actor.Owner, actor.Velocity, m.static = primitives.Device, mgl32.Vec3{600, -300, 0}, false
	}
	if m.static {
		actor.Mobility = primitives.Static
	}
	m.id.Actor = s.spawn(actor)
	m.id.Primitive = s.add(m.id.Actor, m.Primitive)
	s.members = append(s.members, m)
}

func (s *swarm) change() {
	m, t := s.members[s.random.IntN(len(s.members))], s.t
	switch choice := s.random.IntN(12); {
	case choice == 0:
		must(t, s.scene.Despawn(m.id.Actor))
		s.members = slices.DeleteFunc(s.members, func(other *member) bool { return other.id.Actor == m.id.Actor })
	case choice <= 2:
		s.join()
	case choice == 3:
		m.Offset = s.offset()
		must(t, s.scene.SetOffset(m.id.Primitive, m.Offset))
	case choice == 4:
		m.Hidden, m.Layers = !m.Hidden, m.Layers^2
		must(t, errors.Join(s.scene.SetHidden(m.id.Primitive, m.Hidden), s.scene.SetLayers(m.id.Primitive, m.Layers)))
	case choice == 5:
		must(t, s.scene.SetBounds(m.id.Primitive, primitives.Sphere{Radius: []float32{0, 9, 200}[s.random.IntN(3)]}))
	case m.static:
	case choice == 6: // they pile up, until their cell is full
		must(t, s.scene.SetPosition(m.id.Actor, mgl32.Vec3{40, 20, 0}.Sub(s.origin)))
	default:
		must(t, s.scene.SetPosition(m.id.Actor, s.place()))
	}
}

const edge = 2e-3 // within that of a limit, either answer is right

// shown yields the members that a mask sees, with their centres in the world and their radii.
func (s *swarm) shown(probes []probe, mask primitives.Layers, visit func(m *member, center mgl64.Vec3, radius float64)) {
	for _, m := range s.members {
		if bounds := probes[m.id.Primitive.Slot()].bounds; !m.Hidden && (mask == 0 || mask&cmp.Or(m.Layers, 1) != 0) {
			visit(m, wide(bounds.Vec3()).Add(wide(s.origin)), float64(bounds[3]))
		}
	}
}

func (s *swarm) checkViews(probes []probe) {
	draws, visible := s.words("draws"), s.words("visible")
	for v, view := range s.views {
		indexCounts := map[uint32]uint32{} // which tell the draws apart
		for draw := range slices.Chunk(draws[30*v:][:30], 5) {
			for _, slot := range visible[draw[4]:][:draw[1]] {
				indexCounts[slot] += draw[0]
			}
		}
		s.shown(probes, view.Mask, func(m *member, center mgl64.Vec3, radius float64) {
			gap, got := gapTo(view, center)-radius, indexCounts[m.id.Primitive.Slot()]
			delete(indexCounts, m.id.Primitive.Slot())
			want, away := []uint32{10 + m.Mesh}, center.Sub(wide(s.views[0].Eye)).Len()
			for _, lod := range swarmLODs[m.Mesh] {
				if away > float64(lod.Distance)+edge {
					want = nil
				}
				if away > float64(lod.Distance)-edge {
					want = append(want, lod.Mesh.IndexCount)
				}
			}
			if margin := edge + 1e-6*radius; got == 0 && gap < -margin || got != 0 && (gap > margin || !slices.Contains(want, got)) {
				s.t.Fatalf("frame %d, view %d: %v is %v outside, and is drawn with %d indices, not %v", s.frames-1, v, m.id, gap, got, want)
			}
		})
		if len(indexCounts) > 0 {
			s.t.Fatalf("frame %d, view %d shows what it cannot see: %v", s.frames-1, v, indexCounts)
		}
	}
}

func gapTo(view View, point mgl64.Vec3) float64 {
	gap := math.Inf(-1)
	if view.MaxDistance > 0 {
		gap = point.Sub(wide(view.Eye)).Len() - float64(view.MaxDistance)
	}
	for _, side := range []mgl32.Vec4{{1, 0, 0, 1}, {-1, 0, 0, 1}, {0, 1, 0, 1}, {0, -1, 0, 1}, {0, 0, 1, 0}, {0, 0, -1, 1}} {
		if plane := view.ViewProjection.Transpose().Mul4x1(side); plane != (mgl32.Vec4{}) {
			gap = max(gap, -(wide(plane.Vec3()).Dot(point)+float64(plane[3]))/wide(plane.Vec3()).Len())
		}
	}
	return gap
}

// questions are relative to the origin as it is after the frame.
func (s *swarm) questions() (q Queries) {
	for i := range 8 {
		m, mask := s.members[s.random.IntN(len(s.members))], primitives.Layers(i/6*s.random.IntN(8))
		near := mgl32.Vec3{s.random.Float32() * 200, s.random.Float32() * 200}.Sub(s.origin)
		q.Spheres = append(q.Spheres, SphereQuery{Center: near, Radius: float32(15 * i), Mask: mask, Limit: 2000})
		q.Rays = append(q.Rays, Ray{near.Add(mgl32.Vec3{-900}), mgl32.Vec3{3, float32(i%3) - 1, 0}, float32(i%2) * 600, mask, 0})
		q.Actors, q.Primitives = append(q.Actors, m.id.Actor), append(q.Primitives, m.id.Primitive)
	}
	return q
}

func (s *swarm) checkAnswers(probes []probe, q Queries, a *Answers) {
	if !a.Ready() || a.Frames() != s.frames {
		s.t.Fatalf("after %d frames the answers are of %d", s.frames, a.Frames())
	}
	for i, sphere := range q.Spheres {
		listed := 0
		s.shown(probes, sphere.Mask, func(m *member, center mgl64.Vec3, radius float64) {
			gap, found := center.Sub(wide(sphere.Center.Add(s.origin))).Len()-radius-float64(sphere.Radius), slices.Contains(a.Spheres[i].Hits, m.id)
			if found {
				listed++
			}
			if found != (gap <= 0) && math.Abs(gap) > edge+1e-6*radius {
				s.t.Fatalf("frame %d: %v is %v outside %+v, and found: %t", s.frames-1, m.id, gap, sphere, found)
			}
		})
		if o := a.Spheres[i]; o.Count != listed || len(o.Hits) != listed {
			s.t.Fatalf("frame %d: %+v has %d hits of %d, and %d are right", s.frames-1, sphere, len(o.Hits), o.Count, listed)
		}
	}
	for i, ray := range q.Rays {
		nearest, own := math.Inf(1), math.Inf(1)
		s.shown(probes, ray.Mask, func(m *member, center mgl64.Vec3, radius float64) {
			to := center.Sub(wide(ray.Origin.Add(s.origin)))
			b := to.Dot(wide(ray.Direction).Normalize())
			root := math.Sqrt(b*b - to.LenSqr() + radius*radius)
			if t := max(b-root, 0); b+root >= 0 && (ray.MaxDistance == 0 || t <= float64(ray.MaxDistance)) {
				if nearest = min(nearest, t); m.id == a.Rays[i].Hit {
					own = t
				}
			}
		})
		if got := a.Rays[i]; got.Found == math.IsInf(nearest, 1) || got.Found && max(math.Abs(float64(got.Distance)-nearest), own-nearest) > 0.05+1e-3*nearest {
			s.t.Fatalf("frame %d: %+v gave %+v, which is at %v, and the nearest is at %v", s.frames-1, ray, got, own, nearest)
		}
	}
	for i, id := range q.Primitives {
		p := probes[id.Slot()]
		if a.Actors[i] != (ActorPosition{true, p.actor.Vec3()}) || a.Primitives[i] != (PrimitiveTransform{true, p.toWorld}) {
			s.t.Fatalf("frame %d, %v: got %v and %v", s.frames-1, id, a.Actors[i], a.Primitives[i])
		}
	}
}

// play has calm frames, a storm that makes the index not worth keeping, and calm again.
func (s *swarm) play() (indexed []bool) {
	var answers [2]Answers
	for frame := range 36 {
		for range s.random.IntN(3) * 60 {
			s.change()
		}
		for i := 0; frame >= 16 && frame < 23 && s.options.Upload != PerActorSync && i < len(s.members); i++ {
			if m := s.members[i]; !m.static {
				must(s.t, s.scene.SetPosition(m.id.Actor, s.place()))
			}
		}
		must(s.t, s.scene.SetViewers(s.place()))
		if shift := (mgl32.Vec3{64, -32, 8}); frame%7 == 3 {
			must(s.t, s.Rebase(shift))
			s.origin = s.origin.Add(shift)
		}
		q, checks := s.questions(), frame%4 == 3 && frame != 19 || frame == 22
		if checks {
			must(s.t, s.QueryLater(q, &answers[0]))
		}
		s.step()
		if indexed = append(indexed, s.cull.Index.Built()); checks { // in between, frames overlap
			probes := s.probes()
			must(s.t, s.Query(s.t.Context(), q, &answers[1]))
			s.checkAnswers(probes, q, &answers[0])
			if s.checkAnswers(probes, q, &answers[1]); s.cull.Views() > 0 {
				s.checkViews(probes)
			}
		}
	}
	return indexed
}

const indexedSize = layout.MinIndexedSlots + 500

func TestASmallSceneMatchesBruteForce(t *testing.T) {
	if indexed := newSwarm(t, openDevice(t), Options{}, 1000, true).play(); slices.Contains(indexed, true) {
		t.Errorf("the frames with an index: %v", indexed)
	}
}

// A GPU counts within a workgroup first.
func TestTheIndexUnderAProfile(t *testing.T) {
	testdriver.Use(t).Profile("nvidia")
	if indexed := newSwarm(t, openDevice(t), Options{Upload: Direct, InFlight: 1}, indexedSize, true).play(); !indexed[35] {
		t.Errorf("the frames with an index: %v", indexed)
	}
}

func TestViewsAndQueriesMatchBruteForce(t *testing.T) {
	forEachMode(t, everyUpload, func(t *testing.T, device *vk.Device, options Options) {
		if options.InFlight != 1+int(options.Upload)%3 || options.NoHostCopy && options.Upload != Auto {
			return // the scene is large, so each strategy gets one turn
		}
		s := newSwarm(t, device, options, indexedSize, true)
		if indexed := s.play(); !indexed[15] || indexed[21] && options.Upload != PerActorSync || !indexed[35] {
			t.Errorf("the frames with an index: %v", indexed)
		}
	})
}

func TestQueriesNeedNoCulling(t *testing.T) {
	if indexed := newSwarm(t, openDevice(t), Options{}, indexedSize, false).play(); indexed[2] || !indexed[3] {
		t.Errorf("the frames with an index: %v", indexed)
	}
}
