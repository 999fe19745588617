package picture

import (
	"image"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/throng/throng/scenarios/internal/drawing"
)

// scaleOf is how many times larger than usual text and lines are, so that they show when a large picture is seen whole.
func scaleOf(field image.Rectangle) int {
	const pixelsForEach = 1000
	return max(longerSide(field)/pixelsForEach, 1)
}

func longerSide(field image.Rectangle) int { return max(field.Dx(), field.Dy()) }

// A dotStyle is how the actors of one colour are drawn.
type dotStyle struct {
	width int    // in pixels
	layer uint16 // a higher one lies on top
}

// chooseDots makes them smaller in a crowd. A scarce colour's are larger than the rest, and lie on top.
func chooseDots(field image.Rectangle, inView [colours]int) (styles [colours]dotStyle) {
	const (
		coveredShare          = 0.25 // of the picture, if no dots overlapped
		pixelsForEachOfADot   = 128  // along the picture's longer side
		rareRatio             = 10   // a colour lies over one that has so many times its actors
		leastWidest           = 2
		leastShareOfCommonest = 0.5 // that a colour covers, as far as its dots can grow
	)
	all, commonest := 0, slices.Max(inView[:])
	for _, count := range inView {
		all += count
	}
	room := coveredShare * float64(field.Dx()*field.Dy())
	widest := max(longerSide(field)/pixelsForEachOfADot, leastWidest)
	for colour, count := range inView {
		if count == 0 {
			continue
		}
		enlarged := max(leastShareOfCommonest*float64(commonest)/float64(count), 1)
		styles[colour].width = min(max(int(math.Sqrt(enlarged*room/float64(all))), 1), widest)
		for _, other := range inView {
			if other >= rareRatio*count {
				styles[colour].layer++
			}
		}
	}
	return styles
}

// depth orders the dots of a layer by a hash of their slots, so that a dense crowd shows its colours in their true shares.
func (s dotStyle) depth(slot int) uint16 {
	const goldenRatio, hashBits = 0x9e3779b1, 12
	return s.layer<<hashBits | uint16(uint32(slot)*goldenRatio>>(32-hashBits))
}

func drawDots(c drawing.Canvas, view *drawing.Projection, actors *crowd, counts *headcount) {
	styles := chooseDots(c.Rect, counts.inView)
	depths := make([]uint16, len(c.Pix))
	for slot := range actors.alive() {
		x, y, inView := actors.pixel(slot, view)
		if !inView {
			continue
		}
		value := actors.value(slot)
		style := styles[value%colours]
		depth, ink := style.depth(slot), dotShade(value)
		left, top := x-style.width/2, y-style.width/2
		for row := max(top, 0); row < min(top+style.width, c.Rect.Max.Y); row++ {
			for column := max(left, 0); column < min(left+style.width, c.Rect.Max.X); column++ {
				if at := row*c.Stride + column; depth >= depths[at] {
					c.Pix[at], depths[at] = ink, depth
				}
			}
		}
	}
}

// drawGoals puts rings over the actors, who would otherwise hide the goal that they crowd round.
func drawGoals(c drawing.Canvas, view *drawing.Projection, goals []image.Point, origin mgl64.Vec2) {
	const pixelsForEachOfARadius, leastRadius = 80, 3
	radius := float64(max(longerSide(c.Rect)/pixelsForEachOfARadius, leastRadius))
	for _, goal := range goals {
		cell := drawing.MiddleOf(goal.X, goal.Y)
		drawGoal(c, view.ToPixels(drawing.Point{X: origin[0] + cell.X, Y: origin[1] + cell.Y}), radius)
	}
}

// drawGoal has a black rim, so that it shows on any colour.
func drawGoal(c drawing.Canvas, at drawing.Point, radius float64) {
	const hole, rim = 0.7, 1.15 // in radii
	ring := func(outside float64) drawing.Shape {
		return func(ahead, aside float64) bool {
			distance := math.Hypot(ahead, aside)
			return distance >= hole && distance <= outside
		}
	}
	c.Stamp(ring(rim), at, drawing.East, radius, drawing.BlackShade)
	c.Stamp(ring(1), at, drawing.East, radius, drawing.WhiteShade)
}
