package drawing

import (
	"image"
	"math"
)

// A Point is a place, or a direction.
type Point struct{ X, Y float64 }

// A Shape says whether it covers a point, in radii ahead of its middle and to either side. Aside is never negative.
type Shape func(ahead, aside float64) bool

// shapeReach is how many radii from its middle a shape may cover.
const shapeReach = 1.5

// Disc is a round shape.
func Disc(ahead, aside float64) bool { return ahead*ahead+aside*aside <= 1 }

// East is a heading.
var East = Point{X: 1}

// A Canvas is a part of a picture to draw on. Its points and lengths are in pixels, and may lie any distance
// outside it: drawing costs only as much as is inside.
type Canvas struct{ *image.Paletted }

// Part shares the pixels within some bounds.
func (c Canvas) Part(bounds image.Rectangle) Canvas {
	return Canvas{c.SubImage(bounds).(*image.Paletted)}
}

// MiddleOf is that of a pixel.
func MiddleOf(column, row int) Point { return Point{float64(column) + 0.5, float64(row) + 0.5} }

// CellAt is the square of a grid that holds a point, if that is within the bounds.
func CellAt(p Point, bounds image.Rectangle) (cell image.Point, ok bool) {
	inColumns := p.X >= float64(bounds.Min.X) && p.X < float64(bounds.Max.X)
	inRows := p.Y >= float64(bounds.Min.Y) && p.Y < float64(bounds.Max.Y)
	return image.Pt(int(p.X), int(p.Y)), inColumns && inRows
}

// span lists the pixels from least up to limit whose middles lie between low and high.
func span(low, high float64, least, limit int) (first, end int) {
	overlaps := high >= float64(least) && low <= float64(limit) // false for NaN
	if !overlaps {
		return 0, 0
	}
	first = int(math.Ceil(max(low, float64(least)) - 0.5))
	last := int(math.Floor(min(high, float64(limit)) - 0.5))
	return first, last + 1
}

// between has the pixels of the canvas whose middles lie between two corners.
func (c Canvas) between(low, high Point) (pixels image.Rectangle) {
	pixels.Min.X, pixels.Max.X = span(low.X, high.X, c.Rect.Min.X, c.Rect.Max.X)
	pixels.Min.Y, pixels.Max.Y = span(low.Y, high.Y, c.Rect.Min.Y, c.Rect.Max.Y)
	return pixels
}

// Around has the pixels of the canvas in a square about a point.
func (c Canvas) Around(p Point, reach float64) image.Rectangle {
	return c.between(Point{p.X - reach, p.Y - reach}, Point{p.X + reach, p.Y + reach})
}

// Dot sets one pixel.
func (c Canvas) Dot(p Point, ink Shade) {
	if pixel, ok := CellAt(p, c.Rect); ok {
		c.SetColorIndex(pixel.X, pixel.Y, ink)
	}
}

// Stamp fills a shape that faces along a heading.
func (c Canvas) Stamp(s Shape, at, heading Point, radius float64, ink Shade) {
	cos, sin := heading.X/radius, heading.Y/radius
	pixels := c.Around(at, shapeReach*radius)
	for row := pixels.Min.Y; row < pixels.Max.Y; row++ {
		for column := pixels.Min.X; column < pixels.Max.X; column++ {
			middle := MiddleOf(column, row)
			dx, dy := middle.X-at.X, middle.Y-at.Y
			ahead := dx*cos + dy*sin
			aside := math.Abs(dy*cos - dx*sin)
			if s(ahead, aside) {
				c.SetColorIndex(column, row, ink)
			}
		}
	}
}

// Line steps along its longer axis, so that it has no gaps.
func (c Canvas) Line(from, to Point, ink Shade) {
	dx, dy := to.X-from.X, to.Y-from.Y
	low := Point{min(from.X, to.X), min(from.Y, to.Y)}
	high := Point{max(from.X, to.X), max(from.Y, to.Y)}
	pixels := c.between(low, high)
	if math.Abs(dx) >= math.Abs(dy) {
		for column := pixels.Min.X; column < pixels.Max.X; column++ {
			x := MiddleOf(column, 0).X
			c.Dot(Point{x, from.Y + (x-from.X)*dy/dx}, ink)
		}
		return
	}
	for row := pixels.Min.Y; row < pixels.Max.Y; row++ {
		y := MiddleOf(0, row).Y
		c.Dot(Point{from.X + (y-from.Y)*dx/dy, y}, ink)
	}
}

// Circle draws where it crosses each column and each row, which together leave no gaps.
func (c Canvas) Circle(centre Point, radius float64, ink Shade) {
	pixels := c.Around(centre, radius)
	if pixels.Empty() {
		return
	}
	halfChord := func(offset float64) float64 { return math.Sqrt(radius*radius - offset*offset) }
	for column := pixels.Min.X; column < pixels.Max.X; column++ {
		x := MiddleOf(column, 0).X
		dy := halfChord(x - centre.X)
		c.Dot(Point{x, centre.Y - dy}, ink)
		c.Dot(Point{x, centre.Y + dy}, ink)
	}
	for row := pixels.Min.Y; row < pixels.Max.Y; row++ {
		y := MiddleOf(0, row).Y
		dx := halfChord(y - centre.Y)
		c.Dot(Point{centre.X - dx, y}, ink)
		c.Dot(Point{centre.X + dx, y}, ink)
	}
}
