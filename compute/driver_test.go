package compute

import (
	"errors"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/internal/testdriver"
	"github.com/throng/throng/primitives"
	"github.com/throng/throng/vk"
)

func TestASceneOutlivesItsDriver(t *testing.T) {
	driver := testdriver.Use(t)
	for _, call := range []string{"submit", "wait"} {
		driver.Fail(call, 4, "lost")
		scene := primitives.NewScene()
		walker, err := scene.Spawn(primitives.Actor{})
		must(t, err)
		flyer, err := scene.Spawn(primitives.Actor{Position: mgl32.Vec3{0, 5}, Owner: primitives.Device, Velocity: mgl32.Vec3{1}})
		must(t, err)
		device, err := vk.Open(vk.Options{})
		must(t, err)
		pipeline, err := New(device, scene, Options{Upload: Scatter})
		var last mgl32.Vec3
		for ; err == nil; err = pipeline.Step(t.Context(), 1) {
			last[0]++
			must(t, scene.SetPosition(walker, last))
		}
		if again := pipeline.Step(t.Context(), 1); !errors.Is(err, vk.ErrDeviceLost) || !errors.Is(again, vk.ErrDeviceLost) {
			t.Fatalf("got %v, and then %v", err, again)
		}
		_ = pipeline.Close() // it may tell of the loss again
		must(t, device.Close())
		if tally := driver.Tally(); tally != (testdriver.Tally{Faults: 1}) {
			t.Errorf("got %+v", tally)
		}

		driver.Fail("", 0, "")
		r := startRig(t, openDevice(t), Options{}, scene)
		must(t, r.Step(t.Context(), 1))
		r.expect(walker, last)
		r.expect(flyer, mgl32.Vec3{1, 5}) // one step from where the host last put it
		must(t, r.Close())
		must(t, r.ring.Device.Close())
	}
}

// Moves that went into the old buffer, and moves that came after the scene outgrew it, must both arrive.
func TestWithoutACopyGrowthMayUseUpTheDriversBAR(t *testing.T) {
	testdriver.Use(t).Profile("small-bar")
	r := newRig(t, openDevice(t), Options{NoHostCopy: true}, 10)
	must(t, r.scene.SetPositions(r.ids[:2], []mgl32.Vec3{east, east}))
	var last primitives.ID
	for range 400_000 {
		last = r.spawn(primitives.Actor{Position: mgl32.Vec3{5}})
	}
	for frame := range 3 {
		must(t, r.scene.SetPosition(r.ids[1], mgl32.Vec3{0, float32(frame)}))
		r.step()
		r.expect(r.ids[0], east)
		r.expect(r.ids[1], mgl32.Vec3{0, float32(frame)})
		r.expect(last, mgl32.Vec3{5})
	}
	if used := r.cells("upload")[0]; used != "scatter" || r.mirror.Shared() {
		t.Errorf("the first frame used %s; shared: %t", used, r.mirror.Shared())
	}
}

func TestAllocationsOfCullingAndQueriesMayFailInTheDriver(t *testing.T) {
	driver, scene := testdriver.Use(t), primitives.NewScene()
	id, err := scene.Spawn(primitives.Actor{})
	must(t, err)
	for i := range indexedSize {
		_, err = scene.AddPrimitive(id, primitives.Primitive{Clusters: make([]primitives.Cluster, 1-min(i, 1))})
		must(t, err)
	}
	for nth, faults := 1, 1; faults > 0; nth++ {
		driver.Fail("allocation", nth, "memory")
		device, err := vk.Open(vk.Options{})
		if errors.Is(err, vk.ErrOutOfMemory) {
			driver.Tally()
			continue
		}
		must(t, err)
		var answers Answers
		pipeline, err := New(device, scene, Options{Upload: Scatter, Culling: &Culling{Meshes: make([]Mesh, 1)}})
		if err == nil {
			err = pipeline.Query(t.Context(), Queries{Spheres: []SphereQuery{{}}, Actors: []primitives.ID{id}}, &answers)
			_ = pipeline.Close() // it may tell of the failure again
		}
		must(t, device.Close())
		tally := driver.Tally()
		if faults = tally.Faults; tally != (testdriver.Tally{Faults: faults}) || err != nil && !errors.Is(err, vk.ErrOutOfMemory) || err == nil && answers.Spheres[0].Count != indexedSize {
			t.Fatalf("allocation %d: got %v, %+v", nth, err, tally)
		}
	}
}

// Only a GPU's kernels make room on the changed list by the workgroup.
func TestAGPUsDriverListsWhatChangedByTheWorkgroup(t *testing.T) {
	testdriver.Use(t).Profile("discrete")
	t.Run("host", TestLargeItemsFollowEveryKindOfChange)
	t.Run("crowded", TestCrowdedActorsAndPrimitives)
	t.Run("passes", TestAPassMovesAndTurnsUnderEveryVariant)
	t.Run("long actor", TestEveryPrimitiveOfALongActorFollowsAPass)
}
