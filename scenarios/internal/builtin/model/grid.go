package model

import (
	"cmp"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/scenarios/model"
)

// A grid is a square on glTF's ground, where y is up. It starts at the origin, and its rows run along x.
type grid struct {
	actors, columns int
	spacing         float64
}

// newGrid takes a spacing of 0 for one that keeps the copies apart.
func newGrid(m *model.Model, actors int, spacing float64) grid {
	const margin = 1.25
	extent := m.High.Sub(m.Low)
	return grid{actors, max(int(math.Ceil(math.Sqrt(float64(actors)))), 1), cmp.Or(spacing, margin*float64(max(extent.X(), extent.Z())), 1)}
}

func (g grid) place(actor int) mgl32.Vec3 {
	return mgl32.Vec3{float32(float64(actor%g.columns) * g.spacing), 0, float32(float64(actor/g.columns) * g.spacing)}
}
