package compute

import (
	"errors"
	"slices"
	"sync"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/internal/gpu"
	"github.com/throng/throng/primitives"
	"github.com/throng/throng/vk"
)

func TestWritersSideBySideReachTheDevice(t *testing.T) {
	const actors, writers = 6000, 3
	forEachMode(t, []Upload{Auto, Direct, Scatter, Ranges}, func(t *testing.T, device *vk.Device, options Options) {
		r := newRig(t, device, options, actors)
		all := make([]*primitives.Writer, writers)
		for frame, moved := range []int{10, 200, actors / writers, 10} {
			var group sync.WaitGroup
			for i := range all {
				group.Go(func() {
					if all[i] == nil {
						all[i] = r.scene.NewWriter()
					}
					positions := slices.Repeat([]mgl32.Vec3{{float32(frame), float32(i), 1}}, moved)
					if err := all[i].SetPositions(r.ids[i*actors/writers:][:moved], positions); err != nil {
						t.Error(err)
					}
				})
			}
			group.Wait()
			r.step()
		}
		snapshot := r.read()
		for i, id := range r.ids {
			want := mgl32.Vec3{2, float32(i / (actors / writers)), 1}
			if i%(actors/writers) < 10 {
				want[0] = 3
			}
			if got, _ := snapshot.Position(id); got != want {
				t.Fatalf("%v is at %v, and not at %v", id, got, want)
			}
		}
		r.expectCounts("moved", 30, 600, actors, 30)
	})
}

func TestAFrameOfAWriterAllocatesNothing(t *testing.T) {
	r := newRig(t, openDevice(t), Options{Upload: Scatter}, 3000)
	w, positions, rotations := r.scene.NewWriter(), make([]mgl32.Vec3, len(r.ids)), make([]mgl32.Quat, len(r.ids))
	frame := func() {
		rotations[7].W++
		must(t, errors.Join(w.SetPositions(r.ids, positions), w.SetRotations(r.ids, rotations), r.scene.SetRotations(r.ids[:9], rotations[1:10])))
		r.step()
	}
	for range 5 {
		frame()
	}
	if allocations := testing.AllocsPerRun(20, frame); allocations > 0 {
		t.Errorf("got %v", allocations)
	}
}

func TestAReservedSceneDoesNotGrowOnTheDevice(t *testing.T) {
	const frames, spawns = 12, 1000
	device := openDevice(t)
	for _, reserves := range []bool{false, true} {
		r := newRig(t, device, Options{Upload: Scatter, InFlight: 1}, 0)
		if reserves {
			must(t, r.scene.Reserve(frames*spawns, 3*frames*spawns))
		}
		var bytes []int
		for range frames {
			ids, err := r.scene.SpawnAll(nil, slices.Repeat([]primitives.Actor{{Scale: mgl32.Vec3{2, 2, 2}}}, spawns))
			must(t, err)
			for _, id := range slices.Repeat(ids, 3) {
				r.add(id, primitives.Primitive{Position: mgl32.Vec3{1}})
			}
			r.step()
			bytes = append(bytes, (*gpu.Device)(device).AllocatedBytes())
		}
		if grew := bytes[frames-1] > bytes[2]; grew == reserves {
			t.Errorf("reserved is %t, and the device held %v", reserves, bytes)
		}
	}
	if err := primitives.NewScene().Reserve(-1, 0); err == nil {
		t.Error("a negative count was taken")
	}
}
