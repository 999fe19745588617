package model_test

import (
	"encoding/base64"
	"encoding/binary"
	"errors"
	"math"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/primitives"
	"github.com/throng/throng/scenarios/model"
)

// Each animation takes its node from 0, 0, 0 to 4, 0, 0 in two seconds, or its weight from 0 to 2.
const tankFile = `{"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}],
"nodes": [{"name": "hull", "mesh": 0, "translation": [0, 1, 0], "children": [1, 3, 4, 5, 7]},
	{"name": "turret", "mesh": 1, "translation": [0, 2, 0], "children": [2]}, {"name": "muzzle", "translation": [0, 0, 3]},
	{"name": "wheel", "mesh": 0}, {"name": "wheel", "mesh": 0, "translation": [1, 0, 0]},
	{"name": "flash", "mesh": 0, "scale": [0, 0, 0]}, {"name": "spare"}, {"name": "flag", "mesh": 2}],
"meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}, {"primitives": [{"attributes": {"POSITION": 0}}]},
	{"primitives": [{"attributes": {"POSITION": 0}, "targets": [{"POSITION": 0}]}]}],
"animations": [
	{"name": "drive", "samplers": [{"input": 1, "output": 2}], "channels": [{"sampler": 0, "target": {"node": 0, "path": "translation"}}]},
	{"name": "recoil", "samplers": [{"input": 1, "output": 2}], "channels": [{"sampler": 0, "target": {"node": 1, "path": "translation"}}]},
	{"name": "jolt", "samplers": [{"input": 1, "output": 2, "interpolation": "STEP"}], "channels": [{"sampler": 0, "target": {"node": 0, "path": "translation"}}]},
	{"name": "wave", "samplers": [{"input": 1, "output": 1}], "channels": [{"sampler": 0, "target": {"node": 7, "path": "weights"}}]}],
"accessors": [{"type": "VEC3", "componentType": 5126, "count": 9, "min": [0, 0, 0], "max": [6, 8, 0]},
	{"type": "SCALAR", "componentType": 5126, "count": 2, "bufferView": 0},
	{"type": "VEC3", "componentType": 5126, "count": 2, "bufferView": 0, "byteOffset": 8}],
"bufferViews": [{"buffer": 0, "byteLength": 32}],
"buffers": [{"uri": "data:application/octet-stream;base64,DATA", "byteLength": 32}]}`

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func refused(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got %v, want an error with %q", err, want)
	}
}

func writeTank(t *testing.T) string {
	data, err := binary.Append(nil, binary.LittleEndian, []float32{0, 2, 0, 0, 0, 4, 0, 0})
	must(t, err)
	path := filepath.Join(t.TempDir(), "tank.gltf")
	must(t, os.WriteFile(path, []byte(strings.Replace(tankFile, "DATA", base64.StdEncoding.EncodeToString(data), 1)), 0o666))
	return path
}

type rig struct {
	*testing.T
	tank  *model.Model
	scene *primitives.Scene
}

func newRig(t *testing.T, options model.Options) rig {
	tank, err := model.Load(writeTank(t), options)
	must(t, err)
	return rig{t, tank, primitives.NewScene()}
}

func (r rig) spawn(mobility primitives.Mobility) *model.Copy {
	c, err := r.tank.Spawn(r.scene, primitives.Actor{Mobility: mobility})
	must(r.T, err)
	return c
}

func (r rig) animation(names ...string) *model.Animation {
	a, err := r.tank.Animation(names...)
	must(r.T, err)
	return a
}

func (r rig) id(c *model.Copy, node string) primitives.PrimitiveID {
	id, err := c.Node(node)
	must(r.T, err)
	return id
}

func (r rig) node(c *model.Copy, node string) primitives.Primitive {
	p, actor, err := r.scene.Primitive(r.id(c, node))
	must(r.T, err)
	if actor != c.Actor() {
		r.Errorf("%s belongs to %v, and the copy is %v", node, actor, c.Actor())
	}
	return p
}

func (r rig) expectAt(c *model.Copy, node string, want mgl32.Vec3) {
	r.Helper()
	if got := r.node(c, node).Position; got != want {
		r.Errorf("%s is at %v, want %v", node, got, want)
	}
}

func TestNodesAreFoundByNameOrIndex(t *testing.T) {
	r := newRig(t, model.Options{FirstMesh: 10, Keep: []string{"muzzle"}})
	r.spawn(primitives.Movable)
	c := r.spawn(primitives.Movable)
	if turret := r.node(c, "turret"); turret.Mesh != 11 || turret.Parent != r.id(c, "hull") {
		t.Errorf("the turret is %+v", turret)
	}
	if muzzle := r.node(c, "muzzle"); !muzzle.Hidden || muzzle.Parent != r.id(c, "turret") {
		t.Errorf("the muzzle is %+v", muzzle)
	}
	r.expectAt(c, "muzzle", mgl32.Vec3{0, 0, 3})
	r.expectAt(c, "4", mgl32.Vec3{1, 0, 0})
	for name, want := range map[string]string{"wheel": "nodes 3 and 4 are both named", "gun": `no node "gun": it has 0 "hull", 1 "turret"`, "spare": "Options.Keep", "8": "no node"} {
		_, err := c.Node(name)
		refused(t, err, want)
	}
	for name, want := range map[string]string{"spare": "node 6 cannot be kept", "gun": `no node "gun"`} {
		_, err := model.Load(writeTank(t), model.Options{Keep: []string{name}})
		refused(t, err, want)
	}
}

func TestEachCopyShowsItsOwnPose(t *testing.T) {
	r := newRig(t, model.Options{})
	drive := r.animation("drive")
	poses := map[model.Pose]float32{drive.Loop(0.5): 1, drive.Loop(3): 2, drive.Loop(-0.5): 3, drive.Once(3): 4, drive.Once(-1): 0}
	copies := map[*model.Copy]float32{}
	for pose, x := range poses {
		c := r.spawn(primitives.Movable)
		must(t, c.SetPose(pose))
		copies[c] = x
	}
	for c, x := range copies {
		r.expectAt(c, "hull", mgl32.Vec3{x})
	}
}

func TestAnotherAnimationLeavesNothingOfTheLastAndKeepsWhatIsAimed(t *testing.T) {
	r := newRig(t, model.Options{})
	c, resting := r.spawn(primitives.Movable), r.spawn(primitives.Movable)
	aim := mgl32.QuatRotate(1, mgl32.Vec3{0, 1, 0})
	must(t, r.scene.SetLocalRotation(r.id(c, "turret"), aim))

	must(t, c.SetPose(r.animation("drive", "wave").Loop(1)))
	r.expectAt(c, "hull", mgl32.Vec3{2})
	if got := r.node(c, "flag").Bounds; got != (primitives.Sphere{Center: mgl32.Vec3{6, 8}, Radius: 10}) {
		t.Errorf("the waving flag's bounds are %v", got)
	}
	must(t, c.SetPose(r.animation("recoil").Loop(0.5)))
	r.expectAt(c, "hull", mgl32.Vec3{0, 1, 0})
	r.expectAt(c, "turret", mgl32.Vec3{1})
	must(t, c.SetPose(model.Pose{}))
	for _, node := range []string{"hull", "turret", "flag"} {
		got, want := r.node(c, node), r.node(resting, node)
		want.Parent = got.Parent
		if node == "turret" {
			want.Rotation = aim
		}
		if !reflect.DeepEqual(got, want) {
			t.Errorf("%s is %+v, want %+v", node, got, want)
		}
	}
}

func TestOfAnimationsThatPlayAtOnceTheFirstKeepsWhatBothDrive(t *testing.T) {
	r := newRig(t, model.Options{})
	c := r.spawn(primitives.Movable)
	for x, mix := range map[float32]*model.Animation{2: r.animation(), 0: r.animation("jolt", "1", "drive")} {
		must(t, c.SetPose(mix.Loop(1)))
		r.expectAt(c, "hull", mgl32.Vec3{x})
		r.expectAt(c, "turret", mgl32.Vec3{2})
		if len(mix.Warnings) != 1 || !strings.Contains(mix.Warnings[0], `1 channel(s) are left out`) || !strings.Contains(mix.Warnings[0], `from 0 "drive", 1 "recoil"`) {
			t.Errorf("got the warnings %q", mix.Warnings)
		}
	}
}

func TestAScaleOfZeroStaysZero(t *testing.T) {
	r := newRig(t, model.Options{})
	for mobility, most := range map[primitives.Mobility]float32{primitives.Movable: 0, primitives.Static: math.SmallestNonzeroFloat32} {
		if got := r.node(r.spawn(mobility), "flash").Scale; max(got[0], got[1], got[2]) > most {
			t.Errorf("the scale is %v", got)
		}
	}
}

func TestAPoseGoesOnWithoutAPartThatWasRemoved(t *testing.T) {
	r := newRig(t, model.Options{})
	c := r.spawn(primitives.Movable)
	must(t, r.scene.RemovePrimitive(r.id(c, "turret")))
	must(t, c.SetPose(r.animation("recoil", "drive").Loop(1)))
	r.expectAt(c, "hull", mgl32.Vec3{2})
}

func TestPosingAllocatesNothing(t *testing.T) {
	r := newRig(t, model.Options{})
	c, all, seconds := r.spawn(primitives.Movable), r.animation(), 0.0
	if allocations := testing.AllocsPerRun(20, func() { seconds += 0.1; must(t, c.SetPose(all.Loop(seconds))) }); allocations > 0 {
		t.Errorf("got %v allocations", allocations)
	}
}

func TestMistakesAreErrors(t *testing.T) {
	r, other := newRig(t, model.Options{Animation: "drive"}), newRig(t, model.Options{})
	c, static, drive := r.spawn(primitives.Movable), r.spawn(primitives.Static), r.animation("drive")
	_, err := r.tank.Animation("recoil")
	refused(t, err, "was not read")
	_, err = r.tank.Animation("fly")
	refused(t, err, `no animation "fly": it has 0 "drive"`)
	_, err = r.tank.Spawn(nil, primitives.Actor{})
	refused(t, err, "the scene is nil")
	_, err = new(model.Model).Spawn(r.scene, primitives.Actor{})
	refused(t, err, "from Load")
	_, err = model.Load(writeTank(t), model.Options{FirstMesh: math.MaxUint32})
	refused(t, err, "FirstMesh")
	refused(t, c.SetPose(other.animation().Loop(1)), "another model")
	refused(t, c.SetPose((*model.Animation)(nil).Loop(1)), "from Model.Animation")
	refused(t, (*model.Copy)(nil).SetPose(model.Pose{}), "from Model.Spawn")
	r.expectAt(c, "hull", mgl32.Vec3{0, 1, 0})

	notFinite, immovable := c.SetPose(drive.Loop(math.NaN())), static.SetPose(drive.Loop(1))
	must(t, errors.Join(static.SetPose(model.Pose{}), r.scene.Despawn(c.Actor())))
	for want, got := range map[error]error{primitives.ErrNotFinite: notFinite, primitives.ErrStatic: immovable, primitives.ErrStaleID: c.SetPose(drive.Loop(1))} {
		if !errors.Is(got, want) {
			t.Errorf("got %v, want %v", got, want)
		}
	}
}
