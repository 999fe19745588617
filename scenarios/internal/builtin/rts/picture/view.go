package picture

import (
	"errors"
	"fmt"
	"image"
	"math"
)

// A View is the part of the map that pictures show, and how large.
type View struct {
	Side int       // the longer one, in pixels
	Area []float64 // two corners, as x0, y0, x1, y1; nil for the whole map
}

const (
	maxSide     = 1 << 14 // pixels
	minAreaSide = 0.01    // cells
	areaNumbers = 4
)

// Check says why a view cannot be drawn, in the words of the flags that set it.
func (v View) Check() error {
	if v.Side < 1 || v.Side > maxSide {
		return fmt.Errorf("--picture-size is %d, and not from 1 to %d", v.Side, maxSide)
	}
	if v.Area == nil {
		return nil
	}
	if len(v.Area) != areaNumbers {
		return fmt.Errorf("--picture-area needs X0,Y0,X1,Y1, not %v", v.Area)
	}
	_, size := v.extent(image.Point{})
	if longest := max(size.X, size.Y); math.IsNaN(longest) || math.IsInf(longest, 0) {
		return fmt.Errorf("--picture-area %v is not finite", v.Area)
	}
	if min(size.X, size.Y) < minAreaSide {
		return errors.New("--picture-area has no width or no height")
	}
	return nil
}

func (v View) extent(mapSize image.Point) (topLeft, size Point) {
	if v.Area == nil {
		return Point{}, Point{float64(mapSize.X), float64(mapSize.Y)}
	}
	x0, y0, x1, y1 := v.Area[0], v.Area[1], v.Area[2], v.Area[3]
	return Point{min(x0, x1), min(y0, y1)}, Point{math.Abs(x1 - x0), math.Abs(y1 - y0)}
}

// A projection takes cells to pixels.
type projection struct {
	topLeft Point
	zoom    float64         // pixels for a cell
	field   image.Rectangle // the picture without its legend
}

func (v View) project(mapSize image.Point) projection {
	topLeft, size := v.extent(mapSize)
	zoom := float64(v.Side) / max(size.X, size.Y)
	width := max(int(math.Round(size.X*zoom)), 1)
	height := max(int(math.Round(size.Y*zoom)), 1)
	return projection{topLeft: topLeft, zoom: zoom, field: image.Rect(0, 0, width, height)}
}

func (p projection) toPixels(cells Point) Point {
	return Point{(cells.X - p.topLeft.X) * p.zoom, (cells.Y - p.topLeft.Y) * p.zoom}
}

func (p projection) toCells(pixels Point) Point {
	return Point{p.topLeft.X + pixels.X/p.zoom, p.topLeft.Y + pixels.Y/p.zoom}
}
