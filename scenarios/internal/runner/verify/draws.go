package verify

import (
	"fmt"
	"math"

	"github.com/throng/throng/compute"
)

// A group is what one draw of each view is for.
type group struct {
	mesh     uint32
	moving   bool    // with draws by mobility
	from, to float64 // the distances of its level of detail
	indices  compute.Mesh
}

func groupsOf(culling *compute.Culling) (groups []group) {
	for id, mesh := range culling.Meshes {
		levels := []compute.LOD{{Mesh: mesh}}
		if id < len(culling.LODs) {
			levels = append(levels, culling.LODs[id]...)
		}
		for i, level := range levels {
			g := group{mesh: uint32(id), from: float64(level.Distance), to: math.Inf(1), indices: level.Mesh}
			if i+1 < len(levels) {
				g.to = float64(levels[i+1].Distance)
			}
			if groups = append(groups, g); culling.ByMobility {
				g.moving = true
				groups = append(groups, g)
			}
		}
	}
	return groups
}

// readDraws returns each view's visible primitives with their groups. The draws must tile the visible list.
func (a *audit) readDraws(culling *compute.Culling) ([]map[uint32]group, error) {
	type record struct {
		indexCount, instanceCount, firstIndex uint32
		vertexOffset                          int32
		firstInstance                         uint32
	}
	visible, draws, groups := Elements[uint32](a.Capture, "visible"), Elements[record](a.Capture, "draws"), groupsOf(culling)
	views, end := make([]map[uint32]group, 1+len(culling.MoreViews)), uint32(0)
	if len(draws) != len(views)*len(groups) {
		return nil, fmt.Errorf("there are %d draws, and not %d for each of %d views", len(draws), len(groups), len(views))
	}
	for i, d := range draws {
		view, g := i/len(groups), groups[i%len(groups)]
		if d != (record{g.indices.IndexCount, d.instanceCount, g.indices.FirstIndex, g.indices.VertexOffset, end}) || int(d.instanceCount) > len(visible[end:]) {
			return nil, fmt.Errorf("draw %d is %+v, after %d of %d instances and for the mesh %+v", i, d, end, len(visible), g.indices)
		}
		if views[view] == nil {
			views[view] = map[uint32]group{}
		}
		for _, slot := range visible[end:][:d.instanceCount] {
			if _, again := views[view][slot]; again || int(slot) >= len(a.parts) {
				return nil, fmt.Errorf("view %d lists the slot %d again, or there is no such slot", view, slot)
			}
			views[view][slot] = g
		}
		end += d.instanceCount
	}
	if int(end) != len(visible) {
		return nil, fmt.Errorf("the draws cover %d primitives, but %d are visible", end, len(visible))
	}
	return views, nil
}
