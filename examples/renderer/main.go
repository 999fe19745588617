// Renderer is an engine with a Vulkan device of its own. Throng adopts the device and records each
// frame into the engine's command buffer. The engine then draws the culled instances offscreen, by
// indirect draws, in two views and with two levels of detail, and saves the last picture.
//
//	go run ./examples/renderer spiral.png
package main

import (
	"errors"
	"image"
	"image/png"
	"log"
	"os"
	"runtime/debug"

	"github.com/throng/throng/compute"
	"github.com/throng/throng/vk"
)

const (
	frames   = 24
	inFlight = 3
)

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: renderer FILE.png")
	}
	var last *image.RGBA
	if _, err := run(settings{}, func(_ int, picture *image.RGBA) { last = picture }); err != nil {
		log.Fatal(err)
	}
	file, err := os.Create(os.Args[1])
	if err == nil {
		err = errors.Join(png.Encode(file, last), file.Close())
	}
	if err != nil {
		log.Fatal(err)
	}
}

type settings struct{ validate, noHostCopy bool }

// run shows every frame's picture, and returns how often the buffers' generation changed.
func run(s settings, show func(frame int, picture *image.RGBA)) (generations int, err error) {
	// The engine calls Vulkan through vulkan-go, which is unsafe while the collector runs.
	defer debug.SetGCPercent(debug.SetGCPercent(-1))
	e, err := newEngine(s.validate)
	defer func() { err = errors.Join(err, e.close()) }()
	if err != nil {
		return 0, err
	}

	device, err := vk.Adopt(e.host())
	if err != nil {
		return 0, err
	}
	defer func() { err = errors.Join(err, device.Close()) }()
	world := newSpiral()
	pipeline, err := compute.New(device, world.scene, compute.Options{
		InFlight:   inFlight,
		NoHostCopy: s.noHostCopy,
		Culling:    culling,
	})
	if err != nil {
		return 0, err
	}
	defer func() { err = errors.Join(err, pipeline.Close()) }()

	var generation uint64
	for frame := range frames + inFlight {
		slot := &e.slots[frame%inFlight]
		if done := frame - inFlight; done >= 0 {
			picture := e.await(slot)
			if err := errors.Join(e.err, pipeline.Finished(done)); err != nil {
				return 0, err
			}
			show(done, picture)
		}
		if frame >= frames {
			continue
		}
		if err := world.advance(frame); err != nil {
			return 0, err
		}
		recorded, err := pipeline.Record(e.begin(slot), 1.0/60)
		if err != nil {
			return 0, err
		}
		if recorded.Generation != generation {
			generation, generations = recorded.Generation, generations+1
		}
		e.draw(slot, recorded)
	}
	return generations, nil
}
