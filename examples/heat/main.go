// Heat runs a compute shader of its own over a scene, and reads its result back.
package main

import (
	"context"
	_ "embed"
	"errors"
	"fmt"
	"log"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/compute"
	"github.com/throng/throng/primitives"
	"github.com/throng/throng/vk"
)

//go:embed heat.spv
var shader []byte

func main() {
	hot, err := run(context.Background())
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(hot, "actors are hot")
}

func run(ctx context.Context) (hot uint32, err error) {
	device, err := vk.Open(vk.Options{})
	if err != nil {
		return 0, err
	}
	defer func() { err = errors.Join(err, device.Close()) }()

	scene := primitives.NewScene()
	for x := range 100 {
		if _, err := scene.Spawn(primitives.Actor{Position: mgl32.Vec3{float32(x), 0, 0}}); err != nil {
			return 0, err
		}
	}
	pipeline, err := compute.New(device, scene, compute.Options{
		Buffers: []compute.Buffer{{Name: "heat", Per: primitives.Actors, Words: 1}, {Name: "hot", Words: 1, Clear: true}},
		Passes: []compute.Pass{{
			Name: "heat", SPIRV: shader, Over: compute.OverActors, Buffers: []string{"heat", "hot"},
			Constants: []compute.Constant{{Name: "source", Values: []float64{50, 0, 0}}, {Name: "radius", Values: []float64{10.5}}},
		}},
	})
	if err != nil {
		return 0, err
	}
	defer func() { err = errors.Join(err, pipeline.Close()) }()

	for range 60 {
		if err := pipeline.Step(ctx, 1.0/60); err != nil {
			return 0, err
		}
	}
	result, err := pipeline.Capture(ctx, "hot")
	if err != nil {
		return 0, err
	}
	return result.Find("hot").Words[0], nil
}
