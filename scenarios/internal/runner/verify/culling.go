package verify

import (
	"cmp"
	"fmt"

	"github.com/throng/throng/compute"
	"github.com/throng/throng/primitives"
)

func (a *audit) checkCulling(culling *compute.Culling, sinceStart *journey) error {
	views, err := a.readDraws(culling)
	if err != nil {
		return err
	}
	camera := newSight(culling.View, sinceStart)
	for i, view := range append([]compute.View{culling.View}, culling.MoreViews...) {
		if i == 0 { // before its list is used up
			err = a.checkClusters(camera, views[0])
		}
		if err = cmp.Or(a.checkView(culling, newSight(view, sinceStart), camera, views[i]), err); err != nil {
			return fmt.Errorf("view %d: %w", i, err)
		}
	}
	return nil
}

// checkView tests every primitive, and empties the list. Levels of detail go by the distance from the camera.
func (a *audit) checkView(culling *compute.Culling, s, camera *sight, drawn map[uint32]group) error {
	for slot := range a.parts {
		id, alive := a.primitiveIn(uint32(slot))
		if !alive {
			continue
		}
		p, owner, _ := a.scene.Primitive(id)
		got, visible := drawn[id.Slot()]
		bounds := swept(a.bounds[slot], a.offset(p, id, owner))
		shown := !p.Hidden && (s.Mask == 0 || max(p.Layers, 1)&s.Mask != 0)
		if shown && !s.agrees(visible, bounds) || !shown && visible {
			return fmt.Errorf("%v, with bounds %v and layers %b, was culled wrongly: visible is %t, and hidden is %t", id, a.bounds[slot], p.Layers, visible, p.Hidden)
		}
		if !visible {
			continue
		}
		mobility, _ := a.scene.Mobility(owner)
		moving := culling.ByMobility && mobility != primitives.Static
		away := camera.distance(bounds)
		atLevel := away.size() >= got.from && away.value-away.slack <= got.to
		if got.mesh != p.Mesh || got.moving != moving || !atLevel {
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
		id, _ := a.primitiveIn(slot)
		p, owner, _ := a.scene.Primitive(id)
		offset := a.offset(p, id, owner)
		for i := range p.Clusters {
			at := a.spans[slot].first + uint32(i)
			if !s.agrees(clusters[at], swept(a.clusters[at].bounds, offset)) {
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
