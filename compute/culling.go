package compute

import (
	"errors"
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/compute/internal/stages"
	"github.com/throng/throng/primitives"
)

// MaxMeshes is the most that culling takes. One invocation lays out their draws.
const MaxMeshes = 8192

// Culling has each frame list the visible primitives, grouped by mesh, and write a
// VkDrawIndexedIndirectCommand for each group.
type Culling struct {
	Meshes []Mesh // by mesh ID; a primitive with any other is an error
	// ByMobility gives each mesh two draws in a row, for its static and its moving primitives, so
	// that a renderer can use a specialised pipeline for each.
	ByMobility bool
	View       View // until [Pipeline.SetView]
}

// A Mesh is a part of a renderer's index buffer.
type Mesh struct {
	IndexCount, FirstIndex uint32
	VertexOffset           int32
}

// A View decides what is visible: a primitive or cluster whose bounds reach into the frustum, and
// come within MaxDistance of the eye. It is relative to the scene's origin.
type View struct {
	// ViewProjection takes positions to Vulkan's clip space, in which depth runs from 0 to 1. The
	// zero matrix is no frustum.
	ViewProjection mgl32.Mat4
	Eye            mgl32.Vec3
	MaxDistance    float32 // 0 is no limit
}

// VulkanClip goes in front of one of mathgl's projections, which are OpenGL's, to make it Vulkan's:
// y points down, and depth runs from 0 to 1.
func VulkanClip() mgl32.Mat4 { return mgl32.Mat4{1, 0, 0, 0, 0, -1, 0, 0, 0, 0, 0.5, 0, 0, 0, 0.5, 1} }

func (p *Pipeline) enableCulling(c *Culling) error {
	if len(c.Meshes) < 1 || len(c.Meshes) > MaxMeshes {
		return fmt.Errorf("culling takes 1 to %d meshes, not %d", MaxMeshes, len(c.Meshes))
	}
	perMesh := 1
	if c.ByMobility {
		perMesh = 2
	}
	draws := make([]stages.Draw, perMesh*len(c.Meshes))
	for i := range draws {
		m := c.Meshes[i/perMesh]
		draws[i] = stages.Draw{IndexCount: m.IndexCount, FirstIndex: m.FirstIndex, VertexOffset: m.VertexOffset}
	}
	p.cull.Enable(draws, perMesh)
	return p.SetView(c.View)
}

// SetView changes the view from the next frame on.
func (p *Pipeline) SetView(view View) error {
	if err := p.usable(); err != nil {
		return err
	}
	if p.cull.DrawCount() == 0 {
		return errors.New("a view needs Options.Culling")
	}
	eye := view.Eye.Vec4(view.MaxDistance)
	if !finite(view.ViewProjection[:]...) || !finite(eye[:]...) {
		return fmt.Errorf("the view is %w", primitives.ErrNotFinite)
	}
	if view.MaxDistance < 0 {
		return fmt.Errorf("the view's distance %v is negative", view.MaxDistance)
	}
	x, y, z, w := view.ViewProjection.Rows()
	var planes [6][4]float32
	for i, plane := range [6]mgl32.Vec4{w.Add(x), w.Sub(x), w.Add(y), w.Sub(y), z, w.Sub(z)} {
		if length := plane.Vec3().Len(); length > 0 { // a far plane at infinity has none
			planes[i] = plane.Mul(1 / length)
		}
	}
	p.cull.SetView(planes, eye)
	return nil
}

func finite(values ...float32) bool {
	for _, v := range values {
		if math.IsNaN(float64(v)) || math.IsInf(float64(v), 0) {
			return false
		}
	}
	return true
}
