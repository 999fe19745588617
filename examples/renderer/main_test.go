package main

import (
	"bytes"
	"errors"
	"image"
	"image/color"
	"math"
	"runtime/debug"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/compute"
	"github.com/throng/throng/internal/testdriver"
	"github.com/throng/throng/profiling"
	"github.com/throng/throng/vk"
)

func checkSynchronization(t *testing.T) {
	t.Setenv("VK_LAYER_ENABLES", "VK_VALIDATION_FEATURE_ENABLE_SYNCHRONIZATION_VALIDATION_EXT:VALIDATION_CHECK_ENABLE_SYNCHRONIZATION_VALIDATION_QUEUE_SUBMIT")
}

// Every picture must show its own frame's tanks, though the scene grows under three frames in flight.
func TestEveryFrameDrawsItsOwnTanks(t *testing.T) {
	checkSynchronization(t)
	t.Run("with a host copy", func(t *testing.T) { checkEveryFrame(t, false) })
	t.Run("without", func(t *testing.T) { checkEveryFrame(t, true) })
}

// isTurret goes by the level of detail: white near the middle, and yellow beyond.
func isTurret(c color.RGBA, center mgl32.Vec3) bool {
	return c.R == 255 && c.G == 255 && (c.B == 255) == (center.Len() < coarseFrom)
}

func checkEveryFrame(t *testing.T, noHostCopy bool) {
	const pixelsPerUnit = side / (2.0 * reach)
	const hullPixels = 2 * tankSize * pixelsPerUnit
	shown := 0
	generations, err := run(settings{validate: true, noHostCopy: noHostCopy}, func(frame int, picture *image.RGBA) {
		shown++
		at := func(p mgl32.Vec3) color.RGBA {
			return picture.RGBAAt(int((reach+p[0])*pixelsPerUnit), int((reach-p[1])*pixelsPerUnit))
		}
		inView := 0
		for tank := range (frame + 1) * arrivals {
			center, angle := place(tank, frame)
			if max(center[0], -center[0], center[1], -center[1]) > reach-1.5 {
				continue
			}
			inView++
			flank := center.Add(mgl32.Vec3{float32(-math.Sin(angle)), float32(math.Cos(angle))}.Mul(0.9))
			if turret, hull := at(center), at(flank); !isTurret(turret, center) || (hull.R == 255) != (center[0] > 0) || hull.G < 100 || hull.G > 160 {
				t.Fatalf("frame %d, tank %d at %v: its turret is %v and its hull %v", frame, tank, center, turret, hull)
			}
			const zoom = side / (2.0 * closeReach)
			if near := image.Pt(int((center[0]-coarseFrom+closeReach)*zoom), int((closeReach-center[1])*zoom)); near.In(image.Rect(0, 0, side, side)) {
				if turret := picture.RGBAAt(side+near.X, near.Y); !isTurret(turret, center) {
					t.Fatalf("frame %d, tank %d at %v: in the second view its turret is %v", frame, tank, center, turret)
				}
			}
		}
		lit := side * side
		for row := range slices.Chunk(picture.Pix, picture.Stride) {
			lit -= bytes.Count(row[:4*side], []byte{0, 0, 0, 255})
		}
		if tanks := float64(lit) / (hullPixels * hullPixels); math.Abs(tanks/float64(inView)-1) > 0.05 {
			t.Fatalf("frame %d has the pixels of %.0f tanks, but %d are in view", frame, tanks, inView)
		}
	})
	if err != nil || shown != frames || generations < 4 || generations > frames/2 {
		t.Errorf("%d pictures, %d generations, %v", shown, generations, err)
	}
}

func TestUnfinishedFramesAreRespected(t *testing.T) {
	checkSynchronization(t)
	defer debug.SetGCPercent(debug.SetGCPercent(-1))
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	e, err := newEngine(true)
	must(err)
	device, err := vk.Adopt(e.host())
	must(err)
	var csv strings.Builder
	world, recorder := newSpiral(), profiling.NewRecorder(profiling.Options{CSV: &csv})
	pipeline, err := compute.New(device, world.scene, compute.Options{InFlight: 2, Recorder: recorder, Culling: culling})
	must(err)

	var snapshot compute.Snapshot
	must(pipeline.ReadLater(&snapshot))
	for frame := range 2 {
		must(world.advance(frame))
		recorded, err := pipeline.Record(e.begin(&e.slots[frame]), 1)
		must(err)
		e.draw(&e.slots[frame], recorded)
	}
	_, third := pipeline.Record(e.begin(&e.slots[2]), 1)
	_, capture := pipeline.Capture(t.Context())
	for i, err := range []error{third, capture, pipeline.Step(t.Context(), 1), pipeline.Flush(t.Context()), pipeline.Close()} {
		if !errors.Is(err, compute.ErrUnfinished) {
			t.Errorf("call %d: got %v", i, err)
		}
	}
	if pipeline.Finished(2) == nil || snapshot.Ready() {
		t.Error("a frame finished before its time")
	}
	e.await(&e.slots[0])
	e.await(&e.slots[1])
	must(pipeline.Finished(1))
	want, _ := place(5, 0)
	if got, _ := snapshot.Position(world.tanks[5]); got != want {
		t.Errorf("the first frame's snapshot has %v, want %v", got, want)
	}
	must(pipeline.Step(t.Context(), 1)) // on the adopted queue
	must(errors.Join(pipeline.Close(), recorder.Close(), device.Close(), e.close()))

	metrics := recorder.Metrics()
	if visible, submits := metrics.Of("visible"), metrics.Of("submits"); visible.Count != 3 || visible.Max != 4*arrivals || submits.P50 != 0 {
		t.Errorf("got rows:\n%s", &csv)
	}
}

// In a host renderer's frames Auto never writes in place, so it has no use for the BAR.
func TestColumnsLeaveTheBARToTheRendererUnderAProfile(t *testing.T) {
	driver := testdriver.Use(t)
	driver.Profile("nvidia")
	placements := driver.Placements()
	_, err := run(settings{validate: true}, func(int, *image.RGBA) {})
	const deviceLocal, bar = "type 1", "type 4"
	if got := placements(); err != nil || got[deviceLocal] == 0 || got[bar] != 0 {
		t.Errorf("got %v and %v", err, got)
	}
}
