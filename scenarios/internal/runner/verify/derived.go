package verify

import (
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/throng/throng/compute"
	"github.com/throng/throng/compute/capture"
	"github.com/throng/throng/internal/words"
	"github.com/throng/throng/primitives"
)

const (
	// tolerance is relative to the largest number in a vector or matrix. It allows for float32
	// rounding along the deepest chain.
	tolerance = 1e-4

	// Up to this many actors, or primitives and clusters, every frame is audited. A larger scene gets two frames
	// in a row, as the previous transforms need, ever further apart.
	auditedInAFrame = 20_000
)

// An Auditor checks the derived data and the culling against float64 arithmetic on the scene. It
// takes actors' positions from the device, since a [Watcher] checks those.
type Auditor struct {
	Pipeline *compute.Pipeline
	Scene    *primitives.Scene
	Culling  *compute.Culling             // as the pipeline began with it; may be nil
	Turned   bool                         // passes turn primitives, so their local rotations come from the device
	More     func(*capture.Capture) error // the scenario's own check; may be nil

	start mgl64.Vec3 // the origin that the view is relative to
	last  *audit
	every int
}

// Audit comes after the pipeline is made, and after each frame. The count is of the frames so far.
func (a *Auditor) Audit(ctx context.Context, frames, total int) error {
	if frames == 0 {
		a.start = a.Scene.Origin()
	} else if frames%a.every > 1 && frames < total-1 {
		return nil
	}
	c, err := a.Pipeline.Capture(ctx)
	if err != nil {
		return err
	}
	now := newAudit(c, a.Scene)
	if a.Turned {
		now.locals = Elements[[10]float32](c, "local")
	}
	err = now.check(a.last, a.Culling, a.Scene.Origin().Sub(a.start))
	if err == nil && a.More != nil {
		err = a.More(c)
	}
	a.last, a.every = now, 1+2*(max(len(now.actors), len(now.transforms)+len(now.clusters))/auditedInAFrame)
	return mismatch(frames, err)
}

// rows is a transform as the device stores it.
type rows [3]mgl32.Vec4

type worldCluster struct{ position, bounds mgl32.Vec4 }

// An audit is a capture, seen as what its buffers hold.
type audit struct {
	*capture.Capture
	scene                *primitives.Scene
	actors, parts        []primitives.State
	positions, scales    []mgl32.Vec3
	rotations, bounds    []mgl32.Vec4
	transforms, previous []rows
	clusters             []worldCluster
	locals               [][10]float32 // nil unless they count
	spans                [][2]uint32
}

// Elements views a captured buffer as a list, which is empty if the buffer is not in use.
func Elements[T any](c *capture.Capture, name string) []T {
	b := c.Find(name)
	if b == nil {
		return nil
	}
	return words.As[T](b.Words)
}

func newAudit(c *capture.Capture, scene *primitives.Scene) *audit {
	return &audit{
		Capture: c, scene: scene,
		actors: Elements[primitives.State](c, "state"), parts: Elements[primitives.State](c, "primitive_state"),
		positions: Elements[mgl32.Vec3](c, "position"), scales: Elements[mgl32.Vec3](c, "scale"),
		rotations: Elements[mgl32.Vec4](c, "rotation"), bounds: Elements[mgl32.Vec4](c, "world_bounds"),
		transforms: Elements[rows](c, "local_to_world"), previous: Elements[rows](c, "previous_local_to_world"),
		clusters: Elements[worldCluster](c, "world_cluster"), spans: Elements[[2]uint32](c, "cluster_span"),
	}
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

// check takes the audit before, if any, and how far the origin has moved since the view was given.
func (a *audit) check(last *audit, culling *compute.Culling, moved mgl64.Vec3) error {
	if err := a.checkActors(); err != nil {
		return err
	}
	if err := a.checkPrimitives(last); err != nil || culling == nil {
		return err
	}
	return a.checkCulling(culling, moved)
}

// checkActors covers rotation and scale, unless a band may be holding them back.
func (a *audit) checkActors() error {
	if bands, viewers := a.scene.Bands(); len(bands) > 0 && len(viewers) > 0 || a.rotations == nil && a.scales == nil {
		return nil
	}
	for slot, state := range a.actors {
		id, alive := state.Actor(uint32(slot))
		if !alive {
			continue
		}
		_, rotation, scale := a.actor(id.Slot())
		wantRotation, _ := a.scene.Rotation(id)
		if wantScale, err := a.scene.Scale(id); err != nil || rotation != wantRotation || scale != wantScale {
			return fmt.Errorf("%v has rotation %v and scale %v on the device, but %v and %v in the scene", id, rotation, scale, wantRotation, wantScale)
		}
	}
	return nil
}

func (a *audit) checkPrimitives(last *audit) error {
	alive := 0
	for slot, state := range a.parts {
		if id, ok := state.Primitive(uint32(slot)); ok {
			alive++
			if err := a.checkPrimitive(id, last); err != nil {
				return fmt.Errorf("%v: %w", id, err)
			}
		}
	}
	if want := a.scene.PrimitiveCount(); alive != want {
		return fmt.Errorf("the device has %d live primitives, but the scene has %d", alive, want)
	}
	return nil
}

func (a *audit) checkPrimitive(id primitives.PrimitiveID, last *audit) error {
	p, owner, err := a.scene.Primitive(id)
	if err != nil {
		return err
	}
	if a.locals != nil {
		p.Rotation = mgl32.Vec4(a.locals[id.Slot()][3:7]).Quat()
	}
	slot, world := id.Slot(), compose(p.Position, p.Rotation, p.Scale)
	for up := p; up.Parent != (primitives.PrimitiveID{}); {
		up, _, _ = a.scene.Primitive(up.Parent)
		world = compose(up.Position, up.Rotation, up.Scale).Mul4(world)
	}
	world = compose(a.actor(owner.Slot())).Mul4(world)
	for i, row := range a.transforms[slot] {
		if want := world.Row(i); !near(row[:], want[:]) {
			return fmt.Errorf("row %d of its local-to-world is %v on the device, but %v in the model", i, row, want)
		}
	}
	if err := checkSphere(a.bounds[slot], p.Bounds, world); err != nil {
		return err
	}
	if a.spans != nil && int(a.spans[slot][1]) != len(p.Clusters) || a.spans == nil && len(p.Clusters) > 0 {
		return fmt.Errorf("the device does not have its %d clusters", len(p.Clusters))
	}
	for i, local := range p.Clusters {
		got, want := a.clusters[int(a.spans[slot][0])+i], mgl64.TransformCoordinate(wide(local.Position), world)
		if !near(got.position[:3], want[:]) {
			return fmt.Errorf("cluster %d is at %v on the device, but at %v in the model", i, got.position.Vec3(), want)
		}
		if err := checkSphere(got.bounds, local.Bounds, world); err != nil {
			return fmt.Errorf("cluster %d: %w", i, err)
		}
	}
	return a.checkHistory(slot, last)
}

// checkHistory wants the very transform of the frame before, or for a new primitive its own.
func (a *audit) checkHistory(slot uint32, last *audit) error {
	want := a.transforms[slot]
	switch {
	case last == nil:
	case last.Frames != a.Frames-1:
		return nil
	case int(slot) < len(last.parts) && last.parts[slot] == a.parts[slot]:
		want = last.transforms[slot]
		for axis := range want {
			want[axis][3] -= float32(a.Origin[axis] - last.Origin[axis])
		}
	}
	if a.previous[slot] != want {
		return fmt.Errorf("its previous transform is %v on the device, but should be %v", a.previous[slot], want)
	}
	return nil
}

// checkSphere allows a radius from that of the longest axis up to the √3 times it that shear can need.
func checkSphere(got mgl32.Vec4, local primitives.Sphere, world mgl64.Mat4) error {
	center := mgl64.TransformCoordinate(wide(local.Center), world)
	least := float64(local.Radius) * mgl64.ExtractMaxScale(world)
	if radius := float64(got[3]); !near(got[:3], center[:]) || !(radius >= least*(1-tolerance) && radius <= least*math.Sqrt(3)*(1+tolerance)) {
		return fmt.Errorf("its world bounds are %v on the device, but %v with radius %v in the model", got, center, least)
	}
	return nil
}

func near(got []float32, want []float64) bool {
	size := 1 + max(slices.Max(want), -slices.Min(want))
	for i, v := range want {
		if !(math.Abs(float64(got[i])-v) <= tolerance*size) {
			return false
		}
	}
	return true
}

func wide(v mgl32.Vec3) mgl64.Vec3 { return mgl64.Vec3{float64(v[0]), float64(v[1]), float64(v[2])} }

func compose(position mgl32.Vec3, rotation mgl32.Quat, scale mgl32.Vec3) mgl64.Mat4 {
	m := mgl64.Quat{W: float64(rotation.W), V: wide(rotation.V)}.Normalize().Mat4().Mul4(mgl64.Scale3D(wide(scale).Elem()))
	m.SetCol(3, wide(position).Vec4(1))
	return m
}
