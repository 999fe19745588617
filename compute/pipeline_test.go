package compute

import (
	"context"
	"errors"
	"maps"
	"math"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/internal/feed"
	"github.com/throng/throng/primitives"
	"github.com/throng/throng/vk"
)

var east = mgl32.Vec3{60, 0, 0} // one unit in a frame

func TestNoActors(t *testing.T) {
	forEachMode(t, everyUpload, func(t *testing.T, device *vk.Device, options Options) {
		r := newRig(t, device, options, 0)
		must(t, r.scene.SetPositions(nil, nil))
		var later Snapshot
		must(t, r.ReadLater(&later))
		r.step()
		r.step()
		if now := r.read(); !later.Ready() || len(maps.Collect(now.All())) != 0 {
			t.Errorf("ready: %t; actors: %v", later.Ready(), maps.Collect(now.All()))
		}
		r.expectCounts("submits", 1, 1)
	})
}

func TestEdgesWithinOneFrame(t *testing.T) {
	forEachMode(t, everyUpload, func(t *testing.T, device *vk.Device, options Options) {
		r := newRig(t, device, options, 3)
		twice, freed := r.ids[0], r.ids[1]
		must(t, r.scene.GiveToDevice(freed, east))
		r.step()

		must(t, r.scene.SetPosition(twice, mgl32.Vec3{1, 1, 1}))
		must(t, r.scene.SetPositions([]primitives.ID{twice, twice}, []mgl32.Vec3{{2, 2, 2}, {3, 3, 3}}))
		must(t, r.scene.Despawn(freed))
		heir := r.spawn(primitives.Actor{Position: mgl32.Vec3{7, 8, 9}})
		r.step()
		r.step() // with no changes

		r.expect(twice, mgl32.Vec3{3, 3, 3})
		r.expect(heir, mgl32.Vec3{7, 8, 9})
		if _, alive := r.read().Position(freed); alive || heir.Slot() != freed.Slot() {
			t.Errorf("%v is alive beside %v", freed, heir)
		}
		r.expectCounts("moved", 1, 2, 0)
		if bytes := r.counts("upload_bytes"); bytes[2] != 0 {
			t.Errorf("a frame without changes uploaded %d bytes", bytes[2])
		}
	})
}

func TestUploadsSpareWhatTheDeviceOwns(t *testing.T) {
	forEachMode(t, everyUpload, func(t *testing.T, device *vk.Device, options Options) {
		r := newRig(t, device, options, 100)
		for i := 1; i < 100; i += 2 {
			must(t, r.scene.GiveToDevice(r.ids[i], east))
		}
		for frame := range 4 {
			for i := 0; i < 100; i += 2 { // both neighbours of each, so that a range would bridge it
				must(t, r.scene.SetPosition(r.ids[i], mgl32.Vec3{0, float32(frame)}))
			}
			if frame == 2 {
				must(t, r.scene.SetPosition(r.ids[65], mgl32.Vec3{-10}))
			}
			r.step()
		}
		r.expect(r.ids[32], mgl32.Vec3{0, 3})
		r.expect(r.ids[33], mgl32.Vec3{33 + 4})
		r.expect(r.ids[65], mgl32.Vec3{-10 + 2})
	})
}

func TestMoreActorsThanOneRowOfGroups(t *testing.T) {
	const actors = 65535*128 + 1000
	r := newRig(t, openDevice(t), Options{Upload: Scatter}, actors)
	positions := make([]mgl32.Vec3, actors)
	for i := range positions {
		positions[i][1] = float32(i)
	}
	must(t, r.scene.SetPositions(r.ids, positions))
	for _, i := range []int{0, actors / 2, actors - 1} {
		must(t, r.scene.GiveToDevice(r.ids[i], east))
		positions[i][0] = 1
	}
	r.step()
	if got := r.read().positions; !slices.Equal(got, positions) {
		t.Errorf("the device differs; its last actor is at %v, want %v", got[actors-1], positions[actors-1])
	}
}

func TestPerActorSpansPages(t *testing.T) {
	device, err := vk.Open(vk.Options{}) // the layer takes minutes over this many commands
	must(t, err)
	t.Cleanup(func() { must(t, device.Close()) })
	r := newRig(t, device, Options{Upload: PerActor}, 70_000)
	positions := slices.Repeat([]mgl32.Vec3{{1, 2, 3}}, len(r.ids))
	must(t, r.scene.SetPositions(r.ids, positions))
	r.step()
	if !slices.Equal(r.read().positions, positions) {
		t.Error("the device differs")
	}
}

func TestFramesBesideGarbageCollection(t *testing.T) {
	go func() {
		for t.Context().Err() == nil {
			runtime.GC()
		}
	}()
	for _, upload := range []Upload{Auto, PerActor, Full, Ranges, Scatter} {
		r := newRig(t, openDevice(t), Options{Upload: upload}, 10)
		walker := r.spawn(primitives.Actor{Owner: primitives.Device, Velocity: east})
		for frame := range 50 {
			must(t, r.scene.SetPosition(r.ids[frame%10], mgl32.Vec3{float32(frame)}))
			r.step()
		}
		r.expect(walker, mgl32.Vec3{50})
		r.expect(r.ids[9], mgl32.Vec3{49})
	}
}

func TestRefusalsLeaveThePipelineUsable(t *testing.T) {
	device := openDevice(t)
	r := newRig(t, device, Options{}, 1)
	must(t, r.scene.SetPosition(r.ids[0], east))
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	if err := r.Step(ended, dt); !errors.Is(err, context.Canceled) {
		t.Errorf("an ended context: got %v", err)
	}
	if err := r.Step(t.Context(), float32(math.NaN())); !errors.Is(err, primitives.ErrNotFinite) {
		t.Errorf("a NaN step: got %v", err)
	}
	var s Snapshot
	must(t, r.ReadLater(&s))
	if r.ReadLater(&s) == nil || r.Read(t.Context(), &s) == nil || r.ReadLater(nil) == nil {
		t.Error("a busy or missing snapshot was accepted")
	}
	for cause, options := range map[string]Options{"1 to 3": {InFlight: 4}, "Upload(9)": {Upload: 9}, "already has a pipeline": {}} {
		if _, err := New(device, r.scene, options); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%+v: got %v, want %q", options, err, cause)
		}
	}
	r.step()
	r.expect(r.ids[0], east)

	must(t, r.Close())
	if r.Step(t.Context(), dt) == nil || r.Read(t.Context(), &s) == nil || r.Flush(t.Context()) == nil {
		t.Error("a closed pipeline went on")
	}
}

func TestANewPipelineTakesOverTheScene(t *testing.T) {
	device := openDevice(t)
	r := newRig(t, device, Options{}, 2)
	must(t, r.scene.SetPosition(r.ids[0], east))
	r.step()
	must(t, r.Close())
	must(t, r.scene.GiveToDevice(r.ids[1], east))

	var err error
	r.Pipeline, err = New(device, r.scene, Options{Recorder: r.options.Recorder})
	must(t, err)
	r.step()
	r.expect(r.ids[0], east)
	r.expect(r.ids[1], mgl32.Vec3{2})
	r.expectCounts("frame", 0, 1)
}

func TestGrowthStopsAtTheBindingLimit(t *testing.T) {
	r := newRig(t, openDevice(t), Options{}, 1)
	limit := r.ring.Device.Info().MaxBindingBytes / 4
	for words, fits := range map[int]bool{limit / 3 * 3: true, limit/3*3 + 3: false} {
		column := feed.Column{Name: "position", Width: 3, Slots: words / 3, Changed: new(feed.DirtySet)}
		_, _, err := r.mirror.Measure(&feed.Changes{Columns: []feed.Column{column}})
		if fits != (err == nil) || !fits && (!errors.Is(err, vk.ErrUnsupported) || !strings.Contains(err.Error(), "maxStorageBufferRange")) {
			t.Errorf("%d words: got %v", words, err)
		}
	}
	if actors, _, _ := Capacity(r.ring.Device.Info()); actors != limit/3 {
		t.Errorf("Capacity is %d actors, want %d", actors, limit/3)
	}
}

func TestLargeBatchesArriveWithoutAllocating(t *testing.T) {
	const actors = 150_001
	test := func(t *testing.T, device *vk.Device, options Options) {
		r, positions := newRig(t, device, options, actors), make([]mgl32.Vec3, actors)
		var movers []primitives.ID
		for i, id := range r.ids {
			if i%3 == 0 || i > 60_000 && i < 70_000 {
				movers = append(movers, id)
			}
		}
		want := r.read().positions
		frame := func() {
			for i, id := range movers {
				positions[i] = mgl32.Vec3{float32(i), float32(r.frames)}
				want[id.Slot()] = positions[i]
			}
			must(t, r.scene.SetPositions(movers, positions[:len(movers)]))
			r.step()
		}
		for range 26 { // in which auto tries each strategy
			frame()
			for id, got := range r.read().All() {
				if got != want[id.Slot()] {
					t.Fatalf("frame %d: %v is at %v, want %v", r.frames, id, got, want[id.Slot()])
				}
			}
		}
		if allocations := testing.AllocsPerRun(10, frame); allocations > 0 && options.Upload != Auto {
			t.Errorf("a frame made %v allocations", allocations)
		}
	}
	forEach(t, []Upload{Auto, Direct}, test)
	forEachWithoutCopy(t, []Upload{Scatter, Direct}, test)
}
