package verify

import (
	"errors"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/compute"
	"github.com/throng/throng/primitives"
	"github.com/throng/throng/scenarios/define"
)

func TestPassengersAreChecked(t *testing.T) {
	scene := primitives.NewScene()
	actor := primitives.Actor{Position: mgl32.Vec3{1, 2, 3}, Rotation: mgl32.Quat{W: 3, V: mgl32.Vec3{1, -2, 0.5}}, Scale: mgl32.Vec3{2, -0.5, 1}}
	ids := []primitives.ID{spawn(t, scene, actor), spawn(t, scene, actor), spawn(t, scene, actor, primitives.Primitive{})}
	must(t, errors.Join(scene.Attach(ids[1], ids[0]), scene.Attach(ids[2], ids[1])))
	r := newRig(t, openDevice(t), scene, nil)
	must(t, scene.Teleport(ids[0], actor.Position))
	r.step()
	r.expect("has the axes", addTo("rotation", 2*4, 0.001))
	r.expect("has the axes", addTo("scale", 2*3, 0.001))

	var final compute.Snapshot
	must(t, r.Pipeline.Read(t.Context(), &final))
	for off, want := range map[float32]error{0: nil, 0.002: define.ErrMismatch} {
		model := func() ([]primitives.ID, []mgl32.Vec3) {
			return ids, []mgl32.Vec3{actor.Position, actor.Position, actor.Position.Add(mgl32.Vec3{off})}
		}
		if err := NewWatcher(r.Pipeline, scene, model, 0, 1).Finish(&final); !errors.Is(err, want) {
			t.Errorf("with a model that is off by %v: got %v", off, err)
		}
	}
}
