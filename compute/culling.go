package compute

import (
	"cmp"
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/compute/internal/stages"
	"github.com/throng/throng/internal/frustum"
	"github.com/throng/throng/internal/layout"
	"github.com/throng/throng/primitives"
)

// Culling has each frame list each view's visible primitives, in groups, and write a
// VkDrawIndexedIndirectCommand for each group. The draws go by view, mesh, level of detail and mobility.
type Culling struct {
	Meshes []Mesh  // by mesh ID, until [Pipeline.SetMeshes]; a primitive with any other is an error
	LODs   [][]LOD // by mesh ID, nearest first; it may be shorter than Meshes
	// ByMobility gives each mesh two draws in a row, for its static and its moving primitives, so
	// that a renderer can use a specialised pipeline for each.
	ByMobility bool
	View       View   // the main one, until [Pipeline.SetView]
	MoreViews  []View // such as its shadow cascades, until [Pipeline.SetViews]
}

// A View decides what is visible: a primitive or cluster whose bounds reach into the frustum, and
// come within MaxDistance of the eye. It is relative to the scene's origin.
type View struct {
	// ViewProjection takes positions to Vulkan's clip space, in which depth runs from 0 to 1. The
	// zero matrix is no frustum.
	ViewProjection mgl32.Mat4
	// Eye is where distances are measured from. If it is zero, the matrix gives it: the apex of a perspective
	// frustum, or the middle of an orthographic one's face at depth 0.
	Eye         mgl32.Vec3
	MaxDistance float32           // 0 is no limit
	Mask        primitives.Layers // 0 is every layer
}

// VulkanClip goes in front of one of mathgl's projections, which are OpenGL's, to make it Vulkan's:
// y points down, and depth runs from 0 to 1.
func VulkanClip() mgl32.Mat4 { return mgl32.Mat4{1, 0, 0, 0, 0, -1, 0, 0, 0, 0, 0.5, 0, 0, 0, 0.5, 1} }

func (p *Pipeline) enableCulling(c *Culling) error {
	perLevel := 1
	if c.ByMobility {
		perLevel = 2
	}
	p.cull.Enable(perLevel)
	if err := p.SetViews(append([]View{c.View}, c.MoreViews...)...); err != nil {
		return err
	}
	return p.SetMeshes(c.Meshes, c.LODs)
}

// canCull starts the calls that steer the culling.
func (p *Pipeline) canCull(what string) error {
	err := p.usable()
	if err == nil && !p.cull.Enabled() {
		return fmt.Errorf("%s needs Options.Culling", what)
	}
	return err
}

// SetView changes the main view from the next frame on, and leaves the others.
func (p *Pipeline) SetView(view View) error {
	if err := p.canCull("a view"); err != nil {
		return err
	}
	packed, err := view.pack()
	if err == nil {
		p.cull.SetMainView(packed)
	}
	return err
}

// SetViews replaces all the views with 1 to 8 others from the next frame on, or changes nothing if one is refused.
// The main view comes first.
func (p *Pipeline) SetViews(views ...View) (err error) {
	if err := p.canCull("a view"); err != nil {
		return err
	}
	if len(views) < 1 || len(views) > layout.MaxViews {
		return fmt.Errorf("culling takes a main view and up to %d views in all, not %d", layout.MaxViews, len(views))
	}
	var packed [layout.MaxViews]stages.View
	for i, view := range views {
		if packed[i], err = view.pack(); err != nil && i > 0 {
			return fmt.Errorf("view %d: %w", i, err)
		} else if err != nil {
			return err
		}
	}
	return p.cull.SetViews(packed[:len(views)]...)
}

func (v View) pack() (stages.View, error) {
	eye, isPlaced := frustum.Eye(v.ViewProjection, v.Eye, v.MaxDistance)
	packed := stages.View{Eye: eye.Vec4(v.MaxDistance), Mask: maskOf(v.Mask)}
	if isPlaced {
		packed.IsPlaced = 1
	}
	if !finite(v.ViewProjection[:]...) || !finite(packed.Eye[:]...) {
		return packed, fmt.Errorf("the view is %w", primitives.ErrNotFinite)
	}
	if v.MaxDistance < 0 {
		return packed, fmt.Errorf("the view's distance %v is negative", v.MaxDistance)
	}
	x, y, z, w := v.ViewProjection.Rows()
	for i, plane := range [6]mgl32.Vec4{w.Add(x), w.Sub(x), w.Add(y), w.Sub(y), z, w.Sub(z)} {
		if length := plane.Vec3().Len(); length > 0 { // a far plane at infinity has none
			packed.Planes[i] = plane.Mul(1 / length)
		}
	}
	return packed, nil
}

func maskOf(layers primitives.Layers) uint32 { return uint32(cmp.Or(layers, math.MaxUint16)) }

func finite(values ...float32) bool {
	for _, v := range values {
		if math.IsNaN(float64(v)) || math.IsInf(float64(v), 0) {
			return false
		}
	}
	return true
}
