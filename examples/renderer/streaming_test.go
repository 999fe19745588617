package main

import (
	"bytes"
	"errors"
	"image"
	"runtime/debug"
	"testing"

	"github.com/throng/throng/compute"
	"github.com/throng/throng/vk"
)

// The engine starts with no meshes and one view. Then every frame has other meshes and another number of views, while two
// more are in flight. None of the extra ones shows, so each picture must be that of a pipeline which never changed.
func TestMeshesAndViewsStreamUnderRecordedFrames(t *testing.T) {
	checkSynchronization(t)
	var want [frames]*image.RGBA
	_, err := run(settings{}, func(frame int, picture *image.RGBA) { want[frame] = picture })
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	must(err)
	defer debug.SetGCPercent(debug.SetGCPercent(-1))
	e, err := newEngine(true)
	must(err)
	device, err := vk.Adopt(e.host())
	must(err)
	world := newSpiral()
	pipeline, err := compute.New(device, world.scene, compute.Options{InFlight: inFlight, Culling: &compute.Culling{}})
	must(err)
	empty, err := pipeline.Record(e.begin(&e.slots[0]), 1)
	if must(err); empty.DrawCount != 0 || empty.Draws.Buffer == 0 {
		t.Errorf("with no meshes, got %+v", empty)
	}
	last := *empty
	e.draw(&e.slots[0], empty)
	e.await(&e.slots[0])
	must(pipeline.Finished(last.Number))

	for frame := range frames + inFlight {
		slot := &e.slots[frame%inFlight]
		if done := frame - inFlight; done >= 0 {
			picture := e.await(slot)
			if must(errors.Join(e.err, pipeline.Finished(1+done))); !bytes.Equal(picture.Pix, want[done].Pix) {
				t.Errorf("the picture of frame %d differs", done)
			}
		}
		if frame >= frames {
			continue
		}
		unused := frame % 5 * frame * 4
		must(pipeline.SetMeshes(append(culling.Meshes[:2:2], make([]compute.Mesh, unused)...), culling.LODs))
		must(pipeline.SetViews(append(views[:], make([]compute.View, frame%7)...)...))
		must(world.advance(frame))
		recorded, err := pipeline.Record(e.begin(slot), 1.0/60)
		must(err)
		if recorded.DrawCount != 3+unused || recorded.Draws != last.Draws && recorded.Generation == last.Generation {
			t.Errorf("frame %d has %d draws, and the generation %d after %d", frame, recorded.DrawCount, recorded.Generation, last.Generation)
		}
		last = *recorded
		e.draw(slot, recorded)
	}
	must(errors.Join(pipeline.Close(), device.Close(), e.close()))
}
