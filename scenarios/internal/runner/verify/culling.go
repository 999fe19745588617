package verify

import (
	"cmp"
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
	views, err := a.readDraws(culling)
	if err != nil {
		return err
	}
	for i, view := range append([]compute.View{culling.View}, culling.MoreViews...) {
		if i == 0 { // before its list is used up
			err = a.checkClusters(newSight(view, moved), views[0])
		}
		if err = cmp.Or(a.checkView(culling, newSight(view, moved), views[i]), err); err != nil {
			return fmt.Errorf("view %d: %w", i, err)
		}
	}
	return nil
}

// checkView tests every primitive, and empties the list.
func (a *audit) checkView(culling *compute.Culling, s *sight, drawn map[uint32]group) error {
	for slot, state := range a.parts {
		id, alive := state.Primitive(uint32(slot))
		if !alive {
			continue
		}
		p, owner, _ := a.scene.Primitive(id)
		got, visible := drawn[id.Slot()]
		offset, shown := a.offset(p, id, owner), !p.Hidden && (s.Mask == 0 || max(p.Layers, 1)&s.Mask != 0)
		if shown && !s.agrees(visible, a.bounds[slot], offset) || !shown && visible {
			return fmt.Errorf("%v, with bounds %v and layers %b, was culled wrongly: visible is %t, and hidden is %t", id, a.bounds[slot], p.Layers, visible, p.Hidden)
		}
		if !visible {
			continue
		}
		mobility, _ := a.scene.Mobility(owner)
		center := wide(a.bounds[slot].Vec3()).Add(offset.Mul(0.5)).Add(s.moved)
		away, margin := center.Sub(wide(culling.View.Eye)).Len(), tolerance*(1+center.Len()+s.moved.Len())
		if got.mesh != p.Mesh || got.moving != (culling.ByMobility && mobility != primitives.Static) || away < got.from-margin || away > got.to+margin {
			return fmt.Errorf("%v, with mesh %d and at the distance %v, is in the wrong draw: %+v", id, p.Mesh, away, got)
		}
		delete(drawn, id.Slot())
	}
	if len(drawn) > 0 {
		return fmt.Errorf("%d free primitives are visible", len(drawn))
	}
	return nil
}

func (a *audit) checkClusters(s *sight, drawn map[uint32]group) error {
	clusters := map[uint32]bool{}
	listed := Elements[uint32](a.Capture, "visible_clusters")
	for _, slot := range listed {
		clusters[slot] = true
	}
	if len(clusters) < len(listed) {
		return fmt.Errorf("%d clusters are listed again", len(listed)-len(clusters))
	}
	for slot := range drawn {
		id, _ := a.parts[slot].Primitive(slot)
		p, owner, _ := a.scene.Primitive(id)
		for i := range p.Clusters {
			at := a.spans[slot][0] + uint32(i)
			if !s.agrees(clusters[at], a.clusters[at].bounds, a.offset(p, id, owner)) {
				return fmt.Errorf("cluster %d of %v was culled wrongly: visible is %t", i, id, clusters[at])
			}
			delete(clusters, at)
		}
	}
	if len(clusters) > 0 {
		return fmt.Errorf("%d clusters are visible with no visible primitive", len(clusters))
	}
	return nil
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
