package picture

import (
	"math"

	"github.com/throng/throng/scenarios/internal/drawing"
)

var (
	groundShapes = []drawing.Shape{box, drawing.Disc, cross, diamond, ring}
	airShapes    = []drawing.Shape{dart, chevron}
)

// chooseShapes hands out the shapes for the ground and for the air in turn.
func chooseShapes(types []Type) []drawing.Shape {
	shapes := make([]drawing.Shape, len(types))
	var onGround, inAir int
	for i, t := range types {
		if t.Flying {
			shapes[i] = airShapes[inAir%len(airShapes)]
			inAir++
		} else {
			shapes[i] = groundShapes[onGround%len(groundShapes)]
			onGround++
		}
	}
	return shapes
}

func box(ahead, aside float64) bool {
	const halfLength, halfWidth = 0.9, 0.8
	return math.Abs(ahead) <= halfLength && aside <= halfWidth
}

func cross(ahead, aside float64) bool {
	const armLength, halfWidth = 1.1, 0.35
	along := math.Abs(ahead)
	return min(along, aside) <= halfWidth && max(along, aside) <= armLength
}

func diamond(ahead, aside float64) bool {
	const corner = 1.15
	return math.Abs(ahead)+aside <= corner
}

func ring(ahead, aside float64) bool {
	const hole = 0.5
	return drawing.Disc(ahead, aside) && !drawing.Disc(ahead/hole, aside/hole)
}

func dart(ahead, aside float64) bool {
	const nose, tail, sweep = 1.4, -1, 2.2
	return ahead >= tail && ahead <= nose-sweep*aside
}

func chevron(ahead, aside float64) bool {
	const nose, halfSpan, sweep, chord = 1.2, 1.2, 1.2, 1
	leadingEdge := nose - sweep*aside
	return aside <= halfSpan && ahead <= leadingEdge && ahead >= leadingEdge-chord
}

// rearOf is the part of a shape that stands for a share of health lost. The front is always spared, to show the tint.
func rearOf(s drawing.Shape, lost float64) drawing.Shape {
	const leastEdge, mostEdge = -0.6, 0.55
	edge := leastEdge + lost*(mostEdge-leastEdge)
	return func(ahead, aside float64) bool { return ahead < edge && s(ahead, aside) }
}
