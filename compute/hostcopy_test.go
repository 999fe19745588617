package compute

import (
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/primitives"
	"github.com/throng/throng/vk"
)

// Loads that jump overflow the staging memory, and repeats reach both what was staged and what spilled.
func TestBatchesOfChangingSizeOverlapAndGrow(t *testing.T) {
	forEachMode(t, fastUploads, func(t *testing.T, device *vk.Device, options Options) {
		if options.Upload != Direct && options.Upload != Auto && options.InFlight != 2 {
			return
		}
		r, random := newRig(t, device, options, 3000), rand.New(rand.NewPCG(1, uint64(options.InFlight)))
		model := r.read().positions
		const frames = 36
		snapshots, want, moved := make([]Snapshot, frames), make([][]mgl32.Vec3, frames), make([]int, frames)
		for frame := range frames {
			touched := map[uint32]bool{}
			for batch := range random.IntN(4) {
				for frame%12 == 7 && batch == 1 && len(r.ids) < 3000+100*frame {
					touched[uint32(len(model))] = true
					r.ids, model = append(r.ids, r.spawn(primitives.Actor{Position: east})), append(model, east)
				}
				ids := make([]primitives.ID, []int{3, 40, 2500}[random.IntN(3)])
				positions, first := make([]mgl32.Vec3, len(ids)), random.IntN(len(r.ids))
				for i := range ids {
					ids[i], positions[i] = r.ids[(first+i)%len(r.ids)], mgl32.Vec3{float32(frame), float32(batch), float32(i)}
				}
				ids[len(ids)-1] = ids[random.IntN(2)*(len(ids)-1)]
				for i, id := range ids {
					model[id.Slot()], touched[id.Slot()] = positions[i], true
				}
				must(t, r.scene.SetPositions(ids, positions))

				positions[0], positions[len(ids)-1][2] = mgl32.Vec3{-1}, float32(math.NaN())
				if err := r.scene.SetPositions(r.ids[:len(ids)], positions); !errors.Is(err, primitives.ErrNotFinite) {
					t.Fatalf("a bad batch: got %v", err)
				}
			}
			must(t, r.ReadLater(&snapshots[frame]))
			r.step()
			want[frame], moved[frame] = slices.Clone(model), len(touched)
		}
		r.expectCounts("moved", moved...)
		for frame := range snapshots {
			if !slices.Equal(snapshots[frame].positions, want[frame]) {
				t.Fatalf("frame %d differs", frame)
			}
		}
	})
}

func TestWithoutACopyAMoveIsWrittenOnce(t *testing.T) {
	forEachWithoutCopy(t, []Upload{Direct, Scatter, Ranges}, func(t *testing.T, device *vk.Device, options Options) {
		r := newRig(t, device, options, 100)
		for frame := range 3 {
			to := mgl32.Vec3{0, float32(frame + 1)}
			must(t, r.scene.SetPositions(r.ids[:2], []mgl32.Vec3{east, east}))
			must(t, r.scene.SetPositions(r.ids[1:3], []mgl32.Vec3{to, to}))
			if got, _ := r.read().Position(r.ids[2]); (got == to) != (options.Upload == Direct) {
				t.Errorf("before the step, the device has %v", got)
			}
			r.step()
			r.expect(r.ids[1], to)
		}
		if _, err := r.scene.Position(r.ids[0]); !errors.Is(err, primitives.ErrNoHostCopy) || r.mirror.Columns[0].Words != nil {
			t.Errorf("the host still has positions: %v", err)
		}
		bytes := 3 * map[Upload]int{Direct: 12, Ranges: 12, Scatter: 16}[options.Upload]
		r.expectCounts("upload_bytes", bytes, bytes, bytes)
	})
}

func TestWhatNeedsAHostCopyIsRefused(t *testing.T) {
	device, scene := openDevice(t), primitives.NewScene()
	actor, err := scene.Spawn(primitives.Actor{Position: east})
	must(t, err)
	refused := func(what string, err error) {
		t.Helper()
		if !errors.Is(err, primitives.ErrNoHostCopy) {
			t.Errorf("%s: got %v", what, err)
		}
	}
	for _, upload := range []Upload{Full, PerActor, PerActorSync} {
		_, err := New(device, scene, Options{Upload: upload, NoHostCopy: true})
		refused(upload.String(), err)
	}
	slow := primitives.Band{Distance: 1, Every: 2}
	must(t, scene.SetBands(slow))
	_, err = New(device, scene, Options{NoHostCopy: true})
	refused("a band from before", err)

	must(t, scene.SetBands(primitives.Band{Distance: 1, Every: 1}))
	r := startRig(t, device, Options{NoHostCopy: true}, scene)
	r.expect(actor, east) // the refusals lost nothing
	refused("a later band", scene.SetBands(slow))
}

func TestAfterItsPipelineASceneNeedsItsPositionsAgain(t *testing.T) {
	device := openDevice(t)
	r := newRig(t, device, Options{NoHostCopy: true}, 3)
	house := r.spawn(primitives.Actor{Mobility: primitives.Static})
	r.step()
	must(t, r.scene.SetPositions(r.ids[:1], []mgl32.Vec3{east})) // which goes with the pipeline
	must(t, r.Close())

	for _, mend := range []func() error{
		func() error { return r.scene.SetPositions(r.ids[1:], []mgl32.Vec3{{1}, {2}}) },
		func() error { return r.scene.Despawn(house) },
		func() error { return r.scene.SetPosition(r.ids[0], mgl32.Vec3{7}) },
	} {
		_, unknown := r.scene.Position(r.ids[0])
		if _, err := New(device, r.scene, Options{}); !errors.Is(err, primitives.ErrNoHostCopy) || !errors.Is(unknown, primitives.ErrNoHostCopy) {
			t.Fatalf("got %v and %v", err, unknown)
		}
		must(t, mend())
	}
	next := startRig(t, device, Options{}, r.scene)
	next.step()
	next.expect(r.ids[0], mgl32.Vec3{7})
	if got, err := r.scene.Position(r.ids[2]); err != nil || got != (mgl32.Vec3{2}) {
		t.Errorf("got %v and %v", got, err)
	}
}

func TestAnOutboxCallbackMayChangeTheScene(t *testing.T) {
	forEachMode(t, fastUploads, func(t *testing.T, device *vk.Device, options Options) {
		var r *rig
		var born []primitives.ID
		options.Buffers = []Buffer{{Name: "box", Words: 1, Receive: func(frame int, _ []uint32) (int, error) {
			for frame < 4 && len(born) < 700*(frame+1) { // which outgrows the buffers
				born = append(born, r.spawn(primitives.Actor{Position: east}))
			}
			return 0, nil
		}}}
		r = newRig(t, device, options, 1)
		for range 9 {
			r.step()
			if options.InFlight == 2 {
				must(t, r.scene.SetPosition(r.ids[0], east))
			}
		}
		s := r.read()
		for _, id := range born {
			if got, _ := s.Position(id); got != east || len(born) != 2800 {
				t.Fatalf("%v, of %d, is at %v", id, len(born), got)
			}
		}
	})
}
