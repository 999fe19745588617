package grid_test

import (
	"fmt"
	"log"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/compute"
	"github.com/throng/throng/compute/grid"
)

func ExampleGrid() {
	near := grid.Grid{Name: "near", CellSize: 4, Cells: grid.CellsFor(mgl32.Vec3{100, 100, 0}, 4, 1000)}
	var options compute.Options
	if err := near.AddTo(&options); err != nil {
		log.Fatal(err)
	}
	options.Passes = append(options.Passes, near.Bind(compute.Pass{Name: "count", SPIRV: countShader, When: compute.Simulating}))
	for _, pass := range options.Passes {
		fmt.Println(pass.Name)
	}
	// Output:
	// near_fill
	// near_down_0
	// near_members
	// near_sort
	// count
}
