package stages

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/compute/internal/frame"
	"github.com/throng/throng/compute/internal/shaders"
	"github.com/throng/throng/internal/feed"
	"github.com/throng/throng/internal/words"
	"github.com/throng/throng/primitives"
	"github.com/throng/throng/profiling"
	"github.com/throng/throng/vk"
)

// Culling is a counting sort of the visible primitives by draw.
const (
	cullCountShader   shaders.Shader = "cull_count"
	cullGroupedShader shaders.Shader = "cull_count_grouped"
	cullDrawsShader   shaders.Shader = "cull_draws"
	cullCompactShader shaders.Shader = "cull_compact"
)

type cullConstants struct{ DrawCount, PerMesh uint32 }

// A Draw is a VkDrawIndexedIndirectCommand.
type Draw struct {
	IndexCount, InstanceCount, FirstIndex uint32
	VertexOffset                          int32
	FirstInstance                         uint32
}

// Cull writes the visible lists and the indirect draws. It is off until Enable.
type Cull struct {
	*Context
	Counts *Counts
	Draws  *Array

	constants                  cullConstants
	unsent                     []Draw // until the first frame
	visible                    *Array
	visibleCount, clusterCount *counter
}

// Enable comes before the first frame. Each mesh has so many draws in a row: 1, or 2 to split static
// primitives from moving ones.
func (c *Cull) Enable(draws []Draw, perMesh int) {
	c.constants, c.unsent = cullConstants{DrawCount: uint32(len(draws)), PerMesh: uint32(perMesh)}, draws
	c.visible = c.newSceneList("visible", primitives.Primitives)
	c.visibleCount = c.Counts.add(c.visible, func(w *profiling.DeviceWork) *int { return &w.Visible })
	c.clusterCount = c.Counts.add(c.newSceneList("visible_clusters", primitives.Clusters), func(w *profiling.DeviceWork) *int { return &w.VisibleClusters })
	c.Draws = c.newSceneArray(fixed("draws", len(draws)*words.In[Draw]()), "index_count:u instance_count:u first_index:u vertex_offset:i first_instance:u")
	c.newSceneArray(perSlot("ranks", primitives.Primitives, 1), "")
	c.newSceneArray(fixed("draw_counts", len(draws)), "")
}

// DrawCount is 0 while the stage is off.
func (c *Cull) DrawCount() int { return int(c.constants.DrawCount) }

// SetView takes planes of unit normal that face inwards, and the eye with the greatest distance.
func (c *Cull) SetView(planes [6][4]float32, eye mgl32.Vec4) {
	c.header.Planes, c.header.Eye = planes, eye
}

// Check refuses a mesh that has no draw. It looks at the dirty primitives, or at first at all of them.
func (c *Cull) Check(changes *feed.Changes) error {
	if c.DrawCount() == 0 {
		return nil
	}
	parts, states := &changes.Columns[feed.PrimitiveColumn], changes.Columns[feed.PrimitiveStateColumn].Words
	count, all := parts.Dirty.Len(), c.unsent != nil
	if all {
		count = len(states)
	}
	for i := range count {
		slot := uint32(i)
		if !all {
			slot = parts.Dirty.Sorted()[i]
		}
		id, alive := primitives.State(states[slot]).Primitive(slot)
		if mesh, meshes := parts.Words[int(slot)*parts.Width+1], c.constants.DrawCount/c.constants.PerMesh; alive && mesh >= meshes {
			return fmt.Errorf("%v has mesh %d, but culling knows only meshes 0 to %d", id, mesh, meshes-1)
		}
	}
	return nil
}

// Record is the stage.
func (c *Cull) Record(f *frame.Frame) error {
	if c.DrawCount() == 0 {
		return nil
	}
	if c.unsent != nil {
		c.Draws.write(f, words.OfSlice(c.unsent))
		c.unsent = nil
	}
	parts, clusters := c.slots(primitives.Primitives), c.slots(primitives.Clusters)
	count := cullGroupedShader
	if c.Ring.Device.Info().Type == vk.Software { // its atomics meet no contention, and its barriers are dear
		count = cullCountShader
	}
	for _, step := range [...]struct {
		shader shaders.Shader
		items  int
	}{{count, parts}, {cullDrawsShader, 1}, {cullCompactShader, max(parts, clusters)}} {
		if err := c.run(f, shaders.Key{Shader: step.shader}, dispatchSize{items: step.items}, words.Of(&c.constants)); err != nil {
			return err
		}
	}
	c.visibleCount.requested, c.clusterCount.requested = true, clusters > 0
	return nil
}
