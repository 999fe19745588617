package passes

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/compute/internal/frame"
	"github.com/throng/throng/compute/internal/shaders"
	"github.com/throng/throng/internal/feed"
	"github.com/throng/throng/primitives"
)

type culler struct {
	shaders.Grouping          // zero without culling
	unsent           []uint32 // the draws, until the first frame
}

// EnableCulling comes before the first frame. Each mesh has so many draws in a row: 1, or 2 to
// split static primitives from moving ones.
func (s *Scene) EnableCulling(draws []shaders.Draw, perMesh int) {
	s.culler.Grouping = shaders.Grouping{DrawCount: uint32(len(draws)), PerMesh: uint32(perMesh)}
	for i := range draws {
		s.culler.unsent = append(s.culler.unsent, shaders.Words(&draws[i])...)
	}
	s.arrays[visibleBinding] = newList("visible", primitives.Primitives)
	s.arrays[visibleClusterBinding] = newList("visible_clusters", primitives.Clusters)
	s.arrays[DrawBinding] = &Array{
		Name: "draws", Per: primitives.List, Width: len(s.culler.unsent),
		Layout: "index_count:u instance_count:u first_index:u vertex_offset:i first_instance:u",
	}
	s.arrays[rankBinding] = &Array{Name: "ranks", Per: primitives.Primitives, Width: 1}
	s.arrays[tallyBinding] = &Array{Name: "tallies", Per: primitives.List, Width: len(draws)}
}

// Draws is how many draw records culling writes; 0 without culling.
func (s *Scene) Draws() int { return int(s.culler.DrawCount) }

// SetView takes planes of unit normal that face inwards, and the eye with the greatest distance.
func (s *Scene) SetView(planes [6][4]float32, eye mgl32.Vec4) {
	s.header.Planes, s.header.Eye = planes, eye
}

// checkMeshes looks at the primitives that changed, or at all of them.
func (c *culler) checkMeshes(changes *feed.Changes, all bool) error {
	if c.DrawCount == 0 {
		return nil
	}
	parts, states := &changes.Columns[feed.PrimitiveColumn], changes.Columns[feed.PrimitiveStateColumn].Words
	count := parts.Changed.Len()
	if all {
		count = len(states)
	}
	for i := range count {
		slot := uint32(i)
		if !all {
			slot = parts.Changed.Sorted()[i]
		}
		id, alive := primitives.State(states[slot]).Primitive(slot)
		if mesh, meshes := parts.Words[int(slot)*parts.Width+1], c.DrawCount/c.PerMesh; alive && mesh >= meshes {
			return fmt.Errorf("%v has mesh %d, but culling knows only meshes 0 to %d", id, mesh, meshes-1)
		}
	}
	return nil
}

// Cull writes the visible lists and the draws.
func (s *Scene) Cull(f *frame.Frame) error {
	c := &s.culler
	if c.DrawCount == 0 {
		return nil
	}
	if c.unsent != nil {
		s.arrays[DrawBinding].write(f, c.unsent)
		c.unsent = nil
	}
	parts, clusters := Slots(s.changes, primitives.Primitives), Slots(s.changes, primitives.Clusters)
	for _, step := range [...]struct {
		shader shaders.Shader
		items  int
	}{{shaders.Tally, parts}, {shaders.Draws, 1}, {shaders.Collect, max(parts, clusters)}} {
		if err := s.run(f, step.shader, reach{items: step.items}, shaders.Words(&c.Grouping)); err != nil {
			return err
		}
	}
	if s.counter.want(visibleCount, s.arrays[visibleBinding]); clusters > 0 {
		s.counter.want(visibleClusterCount, s.arrays[visibleClusterBinding])
	}
	return nil
}
