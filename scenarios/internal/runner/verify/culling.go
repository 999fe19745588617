package verify

import (
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/throng/throng/compute"
	"github.com/throng/throng/primitives"
)

// A sight is a view in float64, for positions whose origin has moved since it was given.
type sight struct {
	compute.View
	planes []mgl64.Vec4
	moved  mgl64.Vec3
}

func newSight(view compute.View, moved mgl64.Vec3) *sight {
	s := &sight{View: view, moved: moved}
	var m mgl64.Mat4
	for i, v := range view.ViewProjection {
		m[i] = float64(v)
	}
	// Each side of the clip volume, taken back to the world.
	for _, side := range []mgl64.Vec4{{1, 0, 0, 1}, {-1, 0, 0, 1}, {0, 1, 0, 1}, {0, -1, 0, 1}, {0, 0, 1, 0}, {0, 0, -1, 1}} {
		if plane := m.Transpose().Mul4x1(side); plane.Vec3().Len() > 0 {
			s.planes = append(s.planes, plane.Mul(1/plane.Vec3().Len()))
		}
	}
	return s
}

// agrees reports whether a sphere, swept along an offset, can be as visible as the device says.
// At the very edge either answer is right.
func (s *sight) agrees(visible bool, sphere mgl32.Vec4, offset mgl64.Vec3) bool {
	center, radius := wide(sphere.Vec3()).Add(offset.Mul(0.5)).Add(s.moved), float64(sphere[3])+offset.Len()/2
	outside := math.Inf(-1)
	for _, plane := range s.planes {
		outside = max(outside, -plane.Dot(center.Vec4(1)))
	}
	if s.MaxDistance > 0 {
		outside = max(outside, center.Sub(wide(s.Eye)).Len()-float64(s.MaxDistance))
	}
	return visible == (outside <= radius) || math.Abs(outside-radius) < tolerance*(1+center.Len()+s.moved.Len())
}

func (a *audit) checkCulling(culling *compute.Culling, moved mgl64.Vec3) error {
	drawOf, err := a.readDraws(culling)
	if err != nil {
		return err
	}
	clusters := map[uint32]bool{}
	for _, slot := range Elements[uint32](a.Capture, "visible_clusters") {
		clusters[slot] = true
	}
	s := newSight(culling.View, moved)
	for slot, state := range a.parts {
		id, alive := state.Primitive(uint32(slot))
		if !alive {
			continue
		}
		p, owner, _ := a.scene.Primitive(id)
		draw, visible := drawOf[id.Slot()]
		offset := a.offset(p, id, owner)
		if !s.agrees(visible, a.bounds[slot], offset) || visible && draw != a.drawFor(culling, p, owner) {
			return fmt.Errorf("%v, with mesh %d and bounds %v, was culled wrongly: visible is %t, in draw %d", id, p.Mesh, a.bounds[slot], visible, draw)
		}
		delete(drawOf, id.Slot())
		for i := 0; visible && i < len(p.Clusters); i++ {
			at := a.spans[slot][0] + uint32(i)
			if !s.agrees(clusters[at], a.clusters[at].bounds, offset) {
				return fmt.Errorf("cluster %d of %v was culled wrongly: visible is %t", i, id, clusters[at])
			}
			delete(clusters, at)
		}
	}
	if len(drawOf) > 0 || len(clusters) > 0 {
		return fmt.Errorf("%d free primitives are visible, and %d clusters with no visible primitive", len(drawOf), len(clusters))
	}
	return nil
}

// readDraws returns the draw of each visible primitive. The draws must tile the visible list.
func (a *audit) readDraws(culling *compute.Culling) (map[uint32]int, error) {
	type record struct {
		indexCount, instanceCount, firstIndex uint32
		vertexOffset                          int32
		firstInstance                         uint32
	}
	visible, draws, drawOf := Elements[uint32](a.Capture, "visible"), Elements[record](a.Capture, "draws"), map[uint32]int{}
	for i, d := range draws {
		mesh := culling.Meshes[i*len(culling.Meshes)/len(draws)]
		if d != (record{mesh.IndexCount, d.instanceCount, mesh.FirstIndex, mesh.VertexOffset, uint32(len(drawOf))}) {
			return nil, fmt.Errorf("draw %d is %+v, after %d distinct instances and for the mesh %+v", i, d, len(drawOf), mesh)
		}
		for _, slot := range visible[d.firstInstance:][:d.instanceCount] {
			drawOf[slot] = i
		}
	}
	if len(drawOf) != len(visible) {
		return nil, fmt.Errorf("the draws cover %d distinct primitives, but %d are visible", len(drawOf), len(visible))
	}
	return drawOf, nil
}

func (a *audit) drawFor(culling *compute.Culling, p primitives.Primitive, owner primitives.ID) int {
	if !culling.ByMobility {
		return int(p.Mesh)
	}
	if mobility, _ := a.scene.Mobility(owner); mobility == primitives.Static {
		return 2 * int(p.Mesh)
	}
	return 2*int(p.Mesh) + 1
}

func (a *audit) offset(p primitives.Primitive, id primitives.PrimitiveID, owner primitives.ID) mgl64.Vec3 {
	from := wide(a.positions[owner.Slot()])
	if m := a.transforms[id.Slot()]; p.Decal {
		from = wide(mgl32.Vec3{m[0][3], m[1][3], m[2][3]})
	}
	fade := float64(p.Offset.Fade)
	if bands, viewers := a.scene.Bands(); p.Offset.ByBand && len(viewers) > 0 {
		distance := math.Inf(1)
		for _, viewer := range viewers {
			distance = min(distance, from.Sub(wide(viewer)).Len())
		}
		factor, nearer := 1.0, 0.0
		for _, b := range bands {
			factor += (float64(b.Fade) - factor) * mgl64.Clamp((distance-nearer)/(float64(b.Distance)-nearer), 0, 1)
			nearer = float64(b.Distance)
		}
		fade *= factor
	}
	return wide(p.Offset.Target).Sub(from).Mul(fade)
}
