package verify

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/compute/capture"
	"github.com/throng/throng/internal/words"
	"github.com/throng/throng/primitives"
)

// rows is a transform as the device stores it.
type rows [3]mgl32.Vec4

func (r rows) translation() mgl32.Vec3 { return mgl32.Vec3{r[0][3], r[1][3], r[2][3]} }

type local struct {
	_        mgl32.Vec3
	rotation mgl32.Vec4
	_        mgl32.Vec3
}

type worldCluster struct {
	position mgl32.Vec3
	holder   uint32 // its primitive's slot, plus one
	bounds   mgl32.Vec4
}

type span struct{ first, count uint32 }

// An audit is a capture, seen as what its buffers hold.
type audit struct {
	*capture.Capture
	scene                *primitives.Scene
	actors, parts        []primitives.State
	positions, scales    []mgl32.Vec3
	rotations, bounds    []mgl32.Vec4
	transforms, previous []rows
	clusters             []worldCluster
	locals               []local // nil unless they count
	spans                []span
	agents               bool

	teleporting               map[primitives.ID]bool // in the frame after this one
	last                      *audit                 // nil for the first
	sinceLast                 journey                // of the origin
	partDrifts, clusterDrifts []drifts               // by slot; nil until the origin has moved
	chain                     []link                 // reused
}

// Elements views a captured buffer as a list, which is empty if the buffer is not in use.
func Elements[T any](c *capture.Capture, name string) []T {
	b := c.Find(name)
	if b == nil {
		return nil
	}
	return words.As[T](b.Words)
}

func newAudit(c *capture.Capture, scene *primitives.Scene, last *audit, sinceLast journey) *audit {
	return &audit{
		Capture: c, scene: scene, last: last, sinceLast: sinceLast,
		actors: Elements[primitives.State](c, "state"), parts: Elements[primitives.State](c, "primitive_state"),
		positions: Elements[mgl32.Vec3](c, "position"), scales: Elements[mgl32.Vec3](c, "scale"),
		rotations: Elements[mgl32.Vec4](c, "rotation"), bounds: Elements[mgl32.Vec4](c, "world_bounds"),
		transforms: Elements[rows](c, "local_to_world"), previous: Elements[rows](c, "previous_local_to_world"),
		clusters: Elements[worldCluster](c, "world_cluster"), spans: Elements[span](c, "cluster_span"),
	}
}

// inScene gives the number of the ID by which the scene knows what lives in a slot. For agents, that is the slot's first.
func (a *audit) inScene(id uint64) uint64 {
	const firstGeneration = 1 << 32
	if a.agents {
		return firstGeneration | id%firstGeneration
	}
	return id
}

func (a *audit) actorIn(slot uint32) (primitives.ID, bool) {
	id, alive := a.actors[slot].Actor(slot)
	return primitives.IDFromUint64(a.inScene(id.Uint64())), alive
}

func (a *audit) primitiveIn(slot uint32) (primitives.PrimitiveID, bool) {
	id, alive := a.parts[slot].Primitive(slot)
	return primitives.PrimitiveIDFromUint64(a.inScene(id.Uint64())), alive
}

func (a *audit) keepDrifts() {
	a.partDrifts, a.clusterDrifts = make([]drifts, len(a.transforms)), make([]drifts, len(a.clusters))
}

func (a *audit) actor(slot uint32) (position mgl32.Vec3, rotation mgl32.Quat, scale mgl32.Vec3) {
	rotation, scale = mgl32.QuatIdent(), mgl32.Vec3{1, 1, 1}
	if a.rotations != nil {
		rotation = a.rotations[slot].Quat()
	}
	if a.scales != nil {
		scale = a.scales[slot]
	}
	return a.positions[slot], rotation, scale
}
