package compute

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/compute/capture"
	"github.com/throng/throng/internal/inspect"
	"github.com/throng/throng/internal/layout"
	"github.com/throng/throng/primitives"
	"github.com/throng/throng/vk"
)

// In each frame a third of the actors move by what they have gathered, and a fifth turn a primitive.
const (
	wanderShader = `#define THRONG_SIMULATES
		#include "throng.glsl"
		layout(set = 1, binding = 0) buffer Gathered { uint gathered[]; };
		layout(set = 1, binding = 1) buffer Total { uint total; };
		void main() {
			uint id;
			if (!nextSlot(id)) return;
			uint turn = id + frameNumber();
			gathered[id] += turn;
			atomicAdd(total, turn);
			if (turn % 3 == 0) moveActor(id, actorPosition(id) + vec3(gathered[id] % 7 + 1, 1, 0));
			if (turn % 5 == 0) turnPrimitive(actorPrimitive(id, 1), turn % 2 == 0 ? vec4(0, 0, 1, 0) : vec4(1, 0, 0, 0));
		}`
	travelShader = `#include "throng.glsl"
		layout(set = 1, binding = 0) buffer Travelled { uint travelled[]; };
		layout(set = 1, binding = 1) buffer Changes { uint changes; };
		void main() {
			uint p;
			if (!nextSlot(p)) return;
			travelled[p] += 100 + uint(localToWorld(p)[3].x - previousLocalToWorld(p)[3].x);
			atomicAdd(changes, 1);
		}`
)

func wandering(t *testing.T) Options {
	return Options{
		Buffers: []Buffer{
			{Name: "gathered", Per: primitives.Actors, Words: 1, Data: []uint32{5, 6}}, {Name: "total", Words: 1},
			{Name: "travelled", Per: primitives.Primitives, Words: 1}, {Name: "changes", Words: 1, Clear: true},
		},
		Passes: []Pass{
			{Name: "wander", When: Simulating, SPIRV: compileGLSL(t, wanderShader), Buffers: []string{"gathered", "total"}},
			{Name: "travel", Over: OverChanged, SPIRV: compileGLSL(t, travelShader), Buffers: []string{"travelled", "changes"}},
		},
	}
}

func wanderers(t *testing.T, actors int) *primitives.Scene {
	scene := primitives.NewScene()
	for i := range actors {
		id, err := scene.Spawn(primitives.Actor{Position: mgl32.Vec3{float32(i)}, Owner: primitives.Device})
		must(t, err)
		for range 2 {
			_, err = scene.AddPrimitive(id, primitives.Primitive{Bounds: primitives.Sphere{Radius: 1}})
			must(t, err)
		}
	}
	return scene
}

func (r *rig) checkpointAfter(frames int) *capture.Capture {
	r.t.Helper()
	for range frames {
		r.step()
	}
	c, err := r.Checkpoint(r.t.Context())
	must(r.t, err)
	return c
}

func TestAResumedPipelineEndsAsAnUnbrokenOne(t *testing.T) {
	const last = 7
	rules := wandering(t)
	forEachMode(t, everyUpload, func(t *testing.T, device *vk.Device, options Options) {
		var received []int
		options.Passes, options.Buffers = rules.Passes, append(slices.Clip(rules.Buffers), OutboxOf("news", 1, func(frame int, _ []uint32) error {
			received = append(received, frame)
			return nil
		}))
		unbroken := startRig(t, device, options, wanderers(t, 40))
		stops := []*capture.Capture{unbroken.checkpointAfter(0), unbroken.checkpointAfter(4)}
		want := unbroken.checkpointAfter(last - 4)
		for _, options.Resume = range stops {
			received = nil
			first, resumed := options.Resume.Frames, startRig(t, device, options, wanderers(t, 40))
			if got := resumed.read().Frames(); got != first {
				t.Errorf("a snapshot is after %d frames, want %d", got, first)
			}
			got := resumed.checkpointAfter(last - first)
			if diff := inspect.Diff(want, got); diff != "" || got.Frames != last {
				t.Errorf("from frame %d to %d:\n%s", first, got.Frames, diff)
			}
			if !slices.Equal(received, []int{0, 1, 2, 3, 4, 5, 6}[first:]) {
				t.Errorf("from frame %d, the outbox came for the frames %v", first, received)
			}
		}
	})
}

func TestAShorterCaptureFillsTheStart(t *testing.T) {
	device, options := openDevice(t), wandering(t)
	options.Resume = startRig(t, device, options, wanderers(t, 3)).checkpointAfter(4)
	got := startRig(t, device, options, wanderers(t, 5)).checkpointAfter(0)
	positions, _ := capture.Elements[mgl32.Vec3](got, "position")
	saved, _ := capture.Elements[mgl32.Vec3](options.Resume, "position")
	if want := slices.Concat(saved, []mgl32.Vec3{{3}, {4}}); !slices.Equal(positions, want) {
		t.Errorf("the positions are %v, want %v", positions, want)
	}
	if gathered, want := got.Find("gathered").Words, []uint32{5 + 6, 6 + 10, 14, 0, 0}; !slices.Equal(gathered, want) {
		t.Errorf("the buffer holds %v, want %v", gathered, want)
	}
}

// With its generation resumed too, a primitive does not count as new, and so keeps its previous transform.
func TestAStagesArrayIsResumedIfItsRowSaysSo(t *testing.T) {
	for _, row := range []*layout.Row{layout.PreviousLocalToWorld, layout.Generations} {
		defer func(was layout.Row) { *row = was }(*row)
		row.Captured, row.Resumed = true, true
	}
	device, options := openDevice(t), wandering(t)
	options.Resume = startRig(t, device, options, wanderers(t, 3)).checkpointAfter(4)
	got := startRig(t, device, options, wanderers(t, 3)).checkpointAfter(0)
	previous := got.Find("previous_local_to_world").Words
	if !slices.Equal(previous, options.Resume.Find("previous_local_to_world").Words) || slices.Equal(previous, got.Find("local_to_world").Words) {
		t.Error("the previous transforms are not the capture's")
	}
}

func TestACaptureThatDoesNotFitIsRefusedByName(t *testing.T) {
	device, rules := openDevice(t), wandering(t)
	saved := startRig(t, device, rules, wanderers(t, 3)).checkpointAfter(1)
	with := func(b capture.Buffer) *capture.Capture {
		return &capture.Capture{Buffers: append(slices.Clip(saved.Buffers), b)}
	}
	extra := Buffer{Name: "extra", Per: primitives.Actors, Words: 2}
	for want, from := range map[string]*capture.Capture{
		`no buffer "extra"`: saved,
		`"extra" has 2 word(s) for each actor, but the capture's has 1 for each actor`: with(capture.Buffer{Name: "extra", Per: primitives.Actors, Layout: "u"}),
		`but the capture's has 2 for each primitive`:                                   with(capture.Buffer{Name: "extra", Per: primitives.Primitives, Layout: "uu"}),
		`"extra" has room for 3 elements, but the capture's has 4`:                     with(capture.Buffer{Name: "extra", Per: primitives.Actors, Layout: "uu", Words: make([]uint32, 8)}),
		"origin":    {Origin: [3]float64{1}},
		"-1 frames": {Frames: -1},
	} {
		_, err := New(device, wanderers(t, 3), Options{Resume: from, Passes: rules.Passes, Buffers: append(slices.Clip(rules.Buffers), extra)})
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
	extra.StartsAfresh = true
	rules.Resume, rules.Buffers = saved, append(rules.Buffers, extra)
	if startRig(t, device, rules, wanderers(t, 3)).checkpointAfter(1).Find("extra") != nil {
		t.Error("a buffer that starts afresh is in a checkpoint")
	}
}

func TestACheckpointIsOfGoodFramesAndCostsThemNothing(t *testing.T) {
	device, errLate := openDevice(t), errors.New("the frame failed late")
	failing := newRig(t, device, Options{InFlight: 3, Buffers: []Buffer{OutboxOf("news", 1, func(int, []uint32) error { return errLate })}}, 2)
	failing.step()
	if c, err := failing.Checkpoint(t.Context()); c != nil || !errors.Is(err, errLate) {
		t.Errorf("got %v", err)
	}
	r := newRig(t, device, Options{InFlight: 1}, 2)
	r.checkpointAfter(1)
	r.step()
	r.expectCounts("readback_bytes", 0, 0)
	r.expectCounts("submits", 1, 1)
	if idle := r.cells("gpu_idle_ms"); idle[1] != "" {
		t.Errorf("the next frame was idle for %s ms", idle[1])
	}
}
