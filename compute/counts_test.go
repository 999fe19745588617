package compute

import (
	"slices"
	"strconv"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/internal/gpu"
	"github.com/throng/throng/primitives"
	"github.com/throng/throng/vk"
)

func TestExactCounts(t *testing.T) {
	type counts struct{ bytes, submits, dispatches, updates int }
	// Of 1,000 actors, 0, 5 and 500 move; the last has three primitives. Deriving those takes a copy
	// for their history, two dispatches, and a list of the three actors, which only scatter has sent already.
	want := map[Upload]counts{
		PerActor:     {5*256 + 12, 1, 1 + 2, 5},
		PerActorSync: {5*256 + 12, 6, 1 + 2, 5},
		Full:         {1000*12 + 12, 1, 2, 0},
		Ranges:       {(6+1)*12 + 12, 1, 2, 0},
		Scatter:      {3 * 16, 1, 1 + 2, 0},
		Direct:       {3*12 + 12, 1, 2, 0},
	}
	forEach(t, everyUpload[1:], func(t *testing.T, device *vk.Device, options Options) {
		r := newRig(t, device, options, 1000)
		for range 3 {
			_, err := r.scene.AddPrimitive(r.ids[500], primitives.Primitive{})
			must(t, err)
		}
		r.step()
		must(t, r.scene.SetPositions([]primitives.ID{r.ids[0], r.ids[5], r.ids[500]}, make([]mgl32.Vec3, 3)))
		r.step()
		got := counts{r.counts("upload_bytes")[1], r.counts("submits")[1], r.counts("dispatches")[1], r.counts("uniform_updates")[1]}
		if got != want[options.Upload] {
			t.Errorf("got %+v, want %+v", got, want[options.Upload])
		}
		r.expectCounts("primitives", 3, 3)
		if used := r.cells("upload")[1]; used != options.Upload.String() {
			t.Errorf("the row says %s", used)
		}
	})
}

func TestDeviceMotionSendsOnlyChangedVelocities(t *testing.T) {
	r := newRig(t, openDevice(t), Options{Upload: Scatter}, 100)
	for _, id := range r.ids {
		must(t, r.scene.GiveToDevice(id, east))
	}
	r.step()
	r.step()
	velocities := slices.Repeat([]mgl32.Vec3{east}, 100)
	velocities[7] = mgl32.Vec3{}
	must(t, r.scene.SetVelocities(r.ids, velocities))
	r.step()
	r.expect(r.ids[7], mgl32.Vec3{7 + 2})
	r.expect(r.ids[8], mgl32.Vec3{8 + 3})
	r.expectCounts("upload_bytes", 100*(16+8+8), 0, 16+8) // the list of movers changes too
	r.expectCounts("moved", 100, 100, 99)
}

func TestReadbackCountsOnTheFrameThatAsked(t *testing.T) {
	forEach(t, []Upload{Scatter}, func(t *testing.T, device *vk.Device, options Options) {
		r := newRig(t, device, options, 10)
		var later Snapshot
		r.step()
		must(t, r.ReadLater(&later))
		for steps := range 4 {
			r.step()
			if want := options.InFlight == 1 || steps >= options.InFlight; later.Ready() != want {
				t.Errorf("%d steps after the one that asked, Ready is %t", steps, later.Ready())
			}
		}
		r.read()
		r.step()
		r.expectCounts("readback_bytes", 0, 160, 0, 0, 0, 160)
		r.expectCounts("submits", 1, 1, 1, 1, 1, 2)
		r.expectCounts("waits", [][]int{1: {1, 1, 1, 1, 1, 2}, 2: {0, 0, 1, 1, 1, 1}, 3: {0, 0, 0, 1, 1, 1}}[options.InFlight]...)

		for frame, cell := range r.cells("gpu_readback_ms") {
			if want := frame == 1 && hasTimes(device); want != (cell != "") {
				t.Errorf("frame %d has gpu_readback_ms %q", frame, cell)
			}
		}
		for frame, cell := range r.cells("gpu_busy_ms") {
			if _, err := strconv.ParseFloat(cell, 64); (err == nil) != hasTimes(device) {
				t.Errorf("frame %d has gpu_busy_ms %q", frame, cell)
			}
		}
	})
}

func TestASteadyFrameIsLean(t *testing.T) {
	forEachMode(t, fastUploads, func(t *testing.T, device *vk.Device, options Options) {
		options.Culling = &Culling{Meshes: make([]Mesh, 1)}
		options.Buffers = []Buffer{{Name: "sums", Words: 2, Clear: true}}
		options.Passes = []Pass{{Name: "sum", SPIRV: sumShader, Over: OverVisible, Buffers: []string{"sums"}}}
		r := newRig(t, device, options, 2000)
		turret := r.add(r.ids[100], primitives.Primitive{})
		r.add(r.ids[100], primitives.Primitive{Parent: turret})
		must(t, r.scene.SetViewers(mgl32.Vec3{50}))
		must(t, r.scene.SetBands(primitives.Band{Distance: 10, Every: map[bool]int{false: 2, true: 1}[options.NoHostCopy]}))
		must(t, r.scene.GiveToDevice(r.ids[1999], east))
		var snapshots [4]Snapshot
		positions, frame := make([]mgl32.Vec3, 100), 0
		ctx := t.Context()
		frames := func() {
			for range 60 {
				frame++
				last := len(r.ids) - 2
				must(t, r.scene.Despawn(r.ids[last]))
				r.ids[last] = r.spawn(primitives.Actor{})
				must(t, r.scene.SetPositions(r.ids[frame:][:100], positions))
				must(t, r.scene.SetVelocity(r.ids[1999], mgl32.Vec3{float32(frame)}))
				r.add(r.ids[last], primitives.Primitive{})
				must(t, r.scene.SetLocalPosition(turret, mgl32.Vec3{float32(frame)}))
				must(t, r.ReadLater(&snapshots[frame%4]))
				must(t, r.Step(ctx, dt))
			}
		}
		// The mean is rounded down. That forgives the runtime an allocation of its own, but not one in
		// every 60 frames.
		if allocations := testing.AllocsPerRun(4, frames); allocations != 0 {
			t.Errorf("60 frames made %v allocations", allocations)
		}
		if submits, waits := r.counts("submits"), r.counts("waits"); slices.Min(submits) != 1 || slices.Max(submits) != 1 || slices.Max(waits) != 1 {
			t.Errorf("submits: %v\nwaits: %v", submits, waits)
		}
	})
}

func TestAutoTriesEveryCandidate(t *testing.T) {
	device := openDevice(t)
	r := newRig(t, device, Options{}, 100)
	for range 30 {
		must(t, r.scene.SetPosition(r.ids[0], east))
		r.step()
	}
	want := []string{"direct", "full", "ranges", "scatter"}
	if !device.Info().SharedMemory {
		want = want[1:]
	}
	if got := slices.Compact(slices.Sorted(slices.Values(r.cells("upload")))); !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestAutoNeverSendsALargeColumnWholeForOneMove(t *testing.T) {
	r := newRig(t, openDevice(t), Options{}, 100_000)
	for range 30 {
		must(t, r.scene.SetPosition(r.ids[0], east))
		r.step()
	}
	if got := r.cells("upload"); slices.Contains(got, "full") {
		t.Errorf("got %v", got)
	}
}

// The device's time and the overhead cannot exceed the sync that they are parts of, nor busy and idle the whole run.
func TestSyncColumns(t *testing.T) {
	for inFlight := 1; inFlight <= 3; inFlight++ {
		began, device := time.Now(), openDevice(t)
		r := newRig(t, device, Options{Upload: Scatter, InFlight: inFlight}, 0)
		r.spawn(primitives.Actor{Owner: primitives.Device, Velocity: mgl32.Vec3{1}})
		for range 6 {
			r.step()
			time.Sleep(time.Millisecond)
		}
		total, idled := 0.0, 0.0
		for frame, waited := range r.cells("waited_frame") {
			number := func(column string) float64 {
				value, _ := strconv.ParseFloat(r.cells(column)[frame], 64)
				return value
			}
			want := strconv.Itoa(frame - inFlight)
			if inFlight == 1 {
				want = strconv.Itoa(frame)
			} else if frame < inFlight {
				want = ""
			}
			if overhead := number("sync_overhead_ms"); waited != want || overhead > number("sync_ms") || overhead == 0 && hasTimes(device) && (*gpu.Device)(device).Info().CalibratedClock {
				t.Errorf("%d in flight: frame %d waited for %q, with an overhead of %v", inFlight, frame, waited, overhead)
			}
			total, idled = total+number("gpu_busy_ms")+number("gpu_idle_ms"), idled+number("gpu_idle_ms")
		}
		if hasTimes(device) && (idled == 0 || total > time.Since(began).Seconds()*1000) {
			t.Errorf("%d in flight: idle for %v ms of %v", inFlight, idled, total)
		}
	}
}
