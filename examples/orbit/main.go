// Orbit uses the library with a loop of its own: it moves 10,000 actors round a circle and prints
// the frame CSV, with a counter of its own as the last column.
package main

import (
	"context"
	"errors"
	"io"
	"log"
	"math"
	"os"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/compute"
	"github.com/throng/throng/primitives"
	"github.com/throng/throng/profiling"
	"github.com/throng/throng/vk"
)

const (
	actors = 10_000
	frames = 60
	dt     = 1.0 / 60
)

func main() {
	if err := run(context.Background(), os.Stdout); err != nil {
		log.Fatal(err)
	}
}

func run(ctx context.Context, csv io.Writer) (err error) {
	device, err := vk.Open(vk.Options{})
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, device.Close()) }()

	scene := primitives.NewScene()
	ids, positions := make([]primitives.ID, actors), make([]mgl32.Vec3, actors)
	for i := range ids {
		if ids[i], err = scene.Spawn(primitives.Actor{}); err != nil {
			return err
		}
	}

	recorder := profiling.NewRecorder(profiling.Options{CSV: csv})
	north, err := recorder.Counter("north")
	if err != nil {
		return err
	}
	pipeline, err := compute.New(device, scene, compute.Options{Recorder: recorder})
	if err != nil {
		return err
	}
	// The pipeline closes first, so that the last rows have their device times.
	defer func() { err = errors.Join(err, pipeline.Close(), recorder.Close()) }()

	for frame := range frames {
		recorder.Enter(profiling.Sim)
		for i := range positions {
			y, x := math.Sincos(float64(i) + float64(frame)*dt)
			if positions[i] = (mgl32.Vec3{float32(x), float32(y), 0}); y > 0 {
				north.Add(1)
			}
		}
		recorder.Enter(profiling.Set)
		if err := scene.SetPositions(ids, positions); err != nil {
			return err
		}
		recorder.Enter(profiling.Other)
		if err := pipeline.Step(ctx, dt); err != nil {
			return err
		}
	}
	return nil
}
