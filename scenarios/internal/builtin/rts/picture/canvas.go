package picture

import (
	"image"
	"math"
)

// A canvas is a part of a picture to draw on. Its points and lengths are in pixels, and may lie any distance
// outside it: drawing costs only as much as is inside.
type canvas struct{ *image.Paletted }

func (c canvas) part(bounds image.Rectangle) canvas {
	return canvas{c.SubImage(bounds).(*image.Paletted)}
}

func middleOf(column, row int) Point { return Point{float64(column) + 0.5, float64(row) + 0.5} }

// cellAt is the square of a grid that holds a point, if that is within the bounds.
func cellAt(p Point, bounds image.Rectangle) (cell image.Point, ok bool) {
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
func (c canvas) between(low, high Point) (pixels image.Rectangle) {
	pixels.Min.X, pixels.Max.X = span(low.X, high.X, c.Rect.Min.X, c.Rect.Max.X)
	pixels.Min.Y, pixels.Max.Y = span(low.Y, high.Y, c.Rect.Min.Y, c.Rect.Max.Y)
	return pixels
}

func (c canvas) around(p Point, reach float64) image.Rectangle {
	return c.between(Point{p.X - reach, p.Y - reach}, Point{p.X + reach, p.Y + reach})
}

func (c canvas) dot(p Point, ink shade) {
	if pixel, ok := cellAt(p, c.Rect); ok {
		c.SetColorIndex(pixel.X, pixel.Y, ink)
	}
}

// stamp fills a shape that faces along a heading.
func (c canvas) stamp(s shape, at, heading Point, radius float64, ink shade) {
	cos, sin := heading.X/radius, heading.Y/radius
	pixels := c.around(at, shapeReach*radius)
	for row := pixels.Min.Y; row < pixels.Max.Y; row++ {
		for column := pixels.Min.X; column < pixels.Max.X; column++ {
			middle := middleOf(column, row)
			dx, dy := middle.X-at.X, middle.Y-at.Y
			ahead := dx*cos + dy*sin
			aside := math.Abs(dy*cos - dx*sin)
			if s(ahead, aside) {
				c.SetColorIndex(column, row, ink)
			}
		}
	}
}

// line steps along its longer axis, so that it has no gaps.
func (c canvas) line(from, to Point, ink shade) {
	dx, dy := to.X-from.X, to.Y-from.Y
	low := Point{min(from.X, to.X), min(from.Y, to.Y)}
	high := Point{max(from.X, to.X), max(from.Y, to.Y)}
	pixels := c.between(low, high)
	if math.Abs(dx) >= math.Abs(dy) {
		for column := pixels.Min.X; column < pixels.Max.X; column++ {
			x := middleOf(column, 0).X
			c.dot(Point{x, from.Y + (x-from.X)*dy/dx}, ink)
		}
		return
	}
	for row := pixels.Min.Y; row < pixels.Max.Y; row++ {
		y := middleOf(0, row).Y
		c.dot(Point{from.X + (y-from.Y)*dx/dy, y}, ink)
	}
}

// circle draws where it crosses each column and each row, which together leave no gaps.
func (c canvas) circle(centre Point, radius float64, ink shade) {
	pixels := c.around(centre, radius)
	if pixels.Empty() {
		return
	}
	halfChord := func(offset float64) float64 { return math.Sqrt(radius*radius - offset*offset) }
	for column := pixels.Min.X; column < pixels.Max.X; column++ {
		x := middleOf(column, 0).X
		dy := halfChord(x - centre.X)
		c.dot(Point{x, centre.Y - dy}, ink)
		c.dot(Point{x, centre.Y + dy}, ink)
	}
	for row := pixels.Min.Y; row < pixels.Max.Y; row++ {
		y := middleOf(0, row).Y
		dx := halfChord(y - centre.Y)
		c.dot(Point{centre.X - dx, y}, ink)
		c.dot(Point{centre.X + dx, y}, ink)
	}
}
