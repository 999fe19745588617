package model_test

import (
	"fmt"
	"log"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/primitives"
	"github.com/throng/throng/scenarios/model"
)

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func Example() {
	windmill, err := model.Load("../../cmd/throng/testdata/manual/windmill.gltf", model.Options{})
	check(err)
	turn, err := windmill.Animation("turn")
	check(err)

	scene := primitives.NewScene()
	for i := range 3 {
		mill, err := windmill.Spawn(scene, primitives.Actor{Position: mgl32.Vec3{20 * float32(i)}})
		check(err)
		check(mill.SetPose(turn.Loop(0.5 * float64(i)))) // each is ahead of the last

		id, err := mill.Node("hub")
		check(err)
		hub, _, err := scene.Primitive(id)
		check(err)
		fmt.Printf("the sail's tip rises by %.2f\n", hub.Rotation.Rotate(mgl32.Vec3{1})[1])
	}
	fmt.Println(scene.PrimitiveCount(), "primitives, and", turn.Duration, "seconds")
	// Output:
	// the sail's tip rises by 0.00
	// the sail's tip rises by 0.71
	// the sail's tip rises by 1.00
	// 12 primitives, and 4 seconds
}
