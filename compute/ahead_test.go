package compute

import (
	"errors"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/primitives"
)

const noTime = "0.000000"

// largeScene is large enough to be compiled ahead for on any device. Each actor has two primitives.
func largeScene(t *testing.T, actor primitives.Actor) (scene *primitives.Scene, ids []primitives.ID, parts []primitives.PrimitiveID) {
	const actors = 5000
	scene = primitives.NewScene()
	for i := range actors {
		actor.Position = mgl32.Vec3{float32(i)}
		id, err := scene.Spawn(actor)
		must(t, err)
		ids = append(ids, id)
		for range 2 {
			part, err := scene.AddPrimitive(id, primitives.Primitive{})
			must(t, err)
			parts = append(parts, part)
		}
	}
	return scene, ids, parts
}

func TestNoFrameCompiles(t *testing.T) {
	device := openDevice(t)
	turn := mgl32.QuatRotate(1, mgl32.Vec3{0, 1, 0})
	for name, c := range map[string]struct {
		actor   primitives.Actor
		options Options
	}{
		"culled":    {options: Options{InFlight: 1, Culling: &Culling{Meshes: make([]Mesh, 1)}}},
		"simulated": {primitives.Actor{Owner: primitives.Device}, Options{InFlight: 1, Upload: Scatter, Passes: []Pass{stepAndTurn(t)}}},
	} {
		scene, ids, parts := largeScene(t, c.actor)
		r := startRig(t, device, c.options, scene)
		var answers Answers
		ask := func(rays int) error {
			return r.QueryLater(Queries{
				Rays: slices.Repeat([]Ray{{Direction: east}, {Direction: east, Nearest: 2}}, rays), Boxes: []BoxQuery{{EachActorOnce: true}},
				Actors: ids[:1], Primitives: parts[:1],
			}, &answers)
		}
		stream := func() error {
			if c.options.Culling == nil {
				return nil
			}
			return errors.Join(r.SetMeshes(make([]Mesh, 3000), [][]LOD{{{Distance: 5}}}), r.SetViews(make([]View, 8)...))
		}
		for _, use := range []func() error{
			func() error { return scene.SetParent(parts[1], parts[0]) },
			func() error { return scene.SetRotation(ids[0], turn) },
			func() error { return scene.SetLocalRotation(parts[0], turn) },
			func() error { return scene.SetScale(ids[0], mgl32.Vec3{2, 2, 2}) },
			func() error { return ask(1) },
			func() error { return scene.SetHidden(parts[2], true) },
			func() error { return ask(200) }, // enough to build an index for
			stream,
			func() error { return scene.Teleport(ids[1], east) },
			func() error { return scene.GiveToDevice(r.spawn(primitives.Actor{}), east) },
			func() error { return scene.Attach(r.spawn(primitives.Actor{}), ids[3]) },
			func() error { return scene.GiveToDevice(ids[2], east) },
			func() error { return scene.Attach(r.spawn(primitives.Actor{}), ids[2]) },
			func() error { return scene.Despawn(ids[2]) },
			func() error { r.add(r.spawn(primitives.Actor{}), primitives.Primitive{}); return nil },
			func() error { return r.Rebase(east) },
		} {
			must(t, use())
			for range 3 {
				r.step()
				must(t, scene.SetPosition(ids[3], east))
			}
		}
		times := r.cells("compile_ms")
		if frame := slices.IndexFunc(times, func(took string) bool { return took != noTime }); frame >= 0 {
			t.Errorf("%s: frame %d compiled: %v", name, frame, times)
		}
	}
}

func TestCompilingIsOnTheRowOfItsFrame(t *testing.T) {
	r := newRig(t, openDevice(t), Options{Upload: Ranges}, 1)
	r.step()
	r.add(r.ids[0], primitives.Primitive{}) // a scene of plain actors has no kernels for it
	r.step()
	r.step()
	if times := r.cells("compile_ms"); times[0] != noTime || times[1] == noTime || times[2] != noTime {
		t.Errorf("got %v", times)
	}
}
