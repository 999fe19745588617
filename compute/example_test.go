package compute_test

import (
	"context"
	"fmt"
	"log"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/compute"
	"github.com/throng/throng/primitives"
	"github.com/throng/throng/vk"
)

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

// The host moves one actor, and the device moves the other.
func Example() {
	ctx := context.Background()
	device, err := vk.Open(vk.Options{})
	check(err)
	defer func() { check(device.Close()) }()

	scene := primitives.NewScene()
	tank, err := scene.Spawn(primitives.Actor{Position: mgl32.Vec3{1, 0, 2}})
	check(err)
	shell, err := scene.Spawn(primitives.Actor{Owner: primitives.Device, Velocity: mgl32.Vec3{100, 0, 0}})
	check(err)

	pipeline, err := compute.New(device, scene, compute.Options{})
	check(err)
	defer func() { check(pipeline.Close()) }()
	for frame := range 4 {
		check(scene.SetPosition(tank, mgl32.Vec3{1, float32(frame), 2}))
		check(pipeline.Step(ctx, 0.25))
	}

	var snapshot compute.Snapshot
	check(pipeline.Read(ctx, &snapshot))
	fmt.Println(snapshot.Position(tank))
	fmt.Println(snapshot.Position(shell))
	// Output:
	// [1 3 2] true
	// [100 0 0] true
}
