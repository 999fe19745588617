package stages

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/compute/internal/frame"
	"github.com/throng/throng/compute/internal/shaders"
	"github.com/throng/throng/internal/feed"
	"github.com/throng/throng/internal/words"
)

const rebaseShader shaders.Shader = "rebase"

type rebaseConstants struct {
	Shift                                 [3]float32
	Actors, Primitives, Offsets, Clusters uint32
}

// Rebase moves the scene's origin, on the host and on the device.
type Rebase struct {
	*Context
	Feed  feed.Feed
	Cull  *Cull
	Shift mgl32.Vec3 // for the next frame
}

// Check refuses a shift that would overflow a position.
func (r *Rebase) Check(*feed.Changes) error { return r.Feed.CheckRebase(r.Shift) }

// Record is the stage.
func (r *Rebase) Record(f *frame.Frame) error {
	shift, h := r.Shift, &r.header
	if shift == (mgl32.Vec3{}) {
		return nil
	}
	r.Shift = mgl32.Vec3{}
	r.Feed.Rebase(shift)
	r.Cull.rebase(shift)
	r.fillHeader()

	c := rebaseConstants{
		Shift: shift, Actors: h.ActorSlots, Primitives: h.PrimitiveSlots, Clusters: h.ClusterSlots,
		Offsets: uint32(r.Mirror.Columns[feed.OffsetColumn].Slots),
	}
	return r.run(f, shaders.Key{Shader: rebaseShader}, dispatchSize{items: int(max(c.Actors, c.Primitives, c.Clusters))}, words.Of(&c))
}
