package primitives_test

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/primitives"
)

func ExampleScene_Despawn() {
	scene := primitives.NewScene()
	tank, _ := scene.Spawn(primitives.Actor{Position: mgl32.Vec3{1, 0, 2}})
	_ = scene.Despawn(tank)

	jeep, _ := scene.Spawn(primitives.Actor{})
	fmt.Println(jeep.Slot() == tank.Slot())
	fmt.Println(scene.SetPosition(tank, mgl32.Vec3{}))
	// Output:
	// true
	// stale ID: actor 0 (generation 1) is not in the scene
}

func ExampleScene_Attach() {
	scene := primitives.NewScene()
	truck, _ := scene.Spawn(primitives.Actor{Position: mgl32.Vec3{100, 0, 0}})
	trailer, _ := scene.Spawn(primitives.Actor{Position: mgl32.Vec3{-6, 0, 0}})
	_ = scene.Attach(trailer, truck)
	_ = scene.SetPosition(truck, mgl32.Vec3{200, 0, 0})
	fmt.Println(scene.Position(trailer))
	_ = scene.Detach(trailer)
	fmt.Println(scene.Position(trailer))
	// Output:
	// [-6 0 0] <nil>
	// [194 0 0] <nil>
}
