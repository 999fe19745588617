package drawing

import (
	"errors"
	"fmt"
	"image"
	"math"

	"github.com/throng/throng/scenarios/define"
)

// A View is the part of the world that pictures show, and how large.
type View struct {
	Side int       // the longer one, in pixels
	Area []float64 // two corners, as x0, y0, x1, y1; nil to leave it to the scenario
}

const (
	minSide, defaultSide, maxSide = 64, 640, 4096 // pixels

	minAreaSide = 1e-6
	farthest    = 1e15
	areaNumbers = 4
)

// DefaultView is the one before any setting is given.
func DefaultView() View { return View{Side: defaultSide} }

// Settings are --picture-size and --picture-area.
func (v *View) Settings() []define.Setting {
	return []define.Setting{
		{Name: "picture-size", NoWork: true, Argument: "PIXELS", Value: define.Int(&v.Side, minSide, maxSide),
			Help: "the longer side of the scene in --png and --gif"},
		{Name: "picture-area", NoWork: true, Argument: "X0,Y0,X1,Y1", Value: define.Numbers(&v.Area, areaNumbers, -farthest, farthest),
			Help: "two corners of the part that --png and --gif show"},
	}
}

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
	_, size := v.extent()
	if longest := max(size.X, size.Y); math.IsNaN(longest) || math.IsInf(longest, 0) {
		return fmt.Errorf("--picture-area %v is not finite", v.Area)
	}
	if min(size.X, size.Y) < minAreaSide {
		return errors.New("--picture-area has no width or no height")
	}
	return nil
}

func (v View) extent() (low, size Point) {
	x0, y0, x1, y1 := v.Area[0], v.Area[1], v.Area[2], v.Area[3]
	return Point{min(x0, x1), min(y0, y1)}, Point{math.Abs(x1 - x0), math.Abs(y1 - y0)}
}

// A Projection takes the world to pixels.
type Projection struct {
	Low   Point           // the corner with the least coordinates
	Zoom  float64         // pixels for a unit of length
	Field image.Rectangle // the picture without its legend
	YIsUp bool
}

// Project shows the view's area, or if it has none, the box of a size from a corner on.
func (v View) Project(low, size Point) Projection {
	if v.Area != nil {
		low, size = v.extent()
	}
	zoom := float64(v.Side) / max(size.X, size.Y)
	width := max(int(math.Round(size.X*zoom)), 1)
	height := max(int(math.Round(size.Y*zoom)), 1)
	return Projection{Low: low, Zoom: zoom, Field: image.Rect(0, 0, width, height)}
}

// ToPixels counts from the top left.
func (p *Projection) ToPixels(place Point) Point {
	return p.upright(Point{(place.X - p.Low.X) * p.Zoom, (place.Y - p.Low.Y) * p.Zoom})
}

// ToWorld is the inverse of ToPixels.
func (p *Projection) ToWorld(pixels Point) Point {
	pixels = p.upright(pixels)
	return Point{p.Low.X + pixels.X/p.Zoom, p.Low.Y + pixels.Y/p.Zoom}
}

func (p *Projection) upright(pixels Point) Point {
	if p.YIsUp {
		pixels.Y = float64(p.Field.Max.Y) - pixels.Y
	}
	return pixels
}
