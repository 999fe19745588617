package picture

import (
	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/throng/throng/scenarios/define"
	"github.com/throng/throng/scenarios/internal/drawing"
)

// margin is the room round what a view is aimed at, as a share of its longer side.
const margin = 0.05

// A box is a part of the world. It is kept by its middle, so that one that is small and far out keeps its size.
type box struct{ middle, half mgl64.Vec2 }

func boxBetween(a, b mgl64.Vec2) box {
	half := b.Sub(a).Mul(0.5)
	return box{middle: a.Add(half), half: mgl64.Vec2{mgl64.Abs(half[0]), mgl64.Abs(half[1])}}
}

func cornersOf(subject *define.Picture, origin mgl64.Vec2) box {
	return boxBetween(inWorld(subject.Low, origin), inWorld(subject.High, origin))
}

func inWorld(position mgl32.Vec2, origin mgl64.Vec2) mgl64.Vec2 {
	return mgl64.Vec2{origin[0] + float64(position[0]), origin[1] + float64(position[1])}
}

// grown adds a share of the longer side on every side.
func (b box) grown(share float64) box {
	room := 2 * share * max(b.half[0], b.half[1])
	return box{b.middle, b.half.Add(mgl64.Vec2{room, room})}
}

func (b box) low() drawing.Point  { return pointOf(b.middle.Sub(b.half)) }
func (b box) high() drawing.Point { return pointOf(b.middle.Add(b.half)) }
func (b box) size() drawing.Point { return pointOf(b.half.Mul(2)) }

func pointOf(v mgl64.Vec2) drawing.Point { return drawing.Point{X: v[0], Y: v[1]} }
