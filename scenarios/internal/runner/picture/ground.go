package picture

import (
	"image"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/throng/throng/scenarios/define"
	"github.com/throng/throng/scenarios/internal/drawing"
)

const bitsInAWord = 32

// A ground is what lies under the actors. It is drawn again only when the view moves, as a map may have millions of cells.
type ground struct {
	view   drawing.Projection
	origin mgl64.Vec2
	drawn  *image.Paletted
}

// draw returns a new picture. Beyond the map or the scenario's corners, it is black.
func (g *ground) draw(subject *define.Picture, view drawing.Projection, origin mgl64.Vec2) *image.Paletted {
	if g.drawn == nil || g.view != view || g.origin != origin {
		*g = ground{view, origin, image.NewPaletted(view.Field, palette)}
		switch {
		case hasMap(subject):
			g.drawMap(subject)
		case hasCorners(subject):
			g.drawBox(cornersOf(subject, origin))
		default:
			g.fill(view.Field, drawing.GroundShade)
		}
	}
	picture := *g.drawn
	picture.Pix = slices.Clone(picture.Pix)
	return &picture
}

func (g *ground) fill(pixels image.Rectangle, ink drawing.Shade) {
	pixels = pixels.Intersect(g.drawn.Rect)
	for y := pixels.Min.Y; y < pixels.Max.Y; y++ {
		row := g.drawn.Pix[y*g.drawn.Stride:]
		for x := pixels.Min.X; x < pixels.Max.X; x++ {
			row[x] = ink
		}
	}
}

// drawBox has a line round it, to show where space ends.
func (g *ground) drawBox(b box) {
	edge := scaleOf(g.view.Field)
	around := g.view.Field.Inset(-edge) // an edge that is cut to this stays out of sight
	pixel := func(place drawing.Point) image.Point {
		at := g.view.ToPixels(place)
		x := mgl64.Clamp(math.Round(at.X), float64(around.Min.X), float64(around.Max.X))
		y := mgl64.Clamp(math.Round(at.Y), float64(around.Min.Y), float64(around.Max.Y))
		return image.Pt(int(x), int(y))
	}
	inside := image.Rectangle{Min: pixel(b.low()), Max: pixel(b.high())}.Canon()
	g.fill(inside.Inset(-edge), drawing.RockShade)
	g.fill(inside, drawing.GroundShade)
}

func (g *ground) drawMap(subject *define.Picture) {
	cellsInAPixel := 1 / g.view.Zoom
	for y := range g.view.Field.Dy() {
		for x := range g.view.Field.Dx() {
			middle := g.view.ToWorld(drawing.MiddleOf(x, y))
			var under image.Rectangle
			under.Min.X, under.Max.X = cellsAround(middle.X-g.origin[0], cellsInAPixel, subject.Cells.X)
			under.Min.Y, under.Max.Y = cellsAround(middle.Y-g.origin[1], cellsInAPixel, subject.Cells.Y)
			g.drawn.SetColorIndex(x, y, shadeOf(subject, under))
		}
	}
}

// cellsAround lists the cells under a pixel on one axis: all whose middles it covers, or the one that covers its own.
func cellsAround(middle, width float64, cells int) (first, end int) {
	reach := max(width, 1) / 2
	onMap := func(at float64) int { return int(mgl64.Clamp(math.Round(at), 0, float64(cells))) }
	return onMap(middle - reach), onMap(middle + reach)
}

// shadeOf shows a wall also where it is thinner than a pixel.
func shadeOf(subject *define.Picture, cells image.Rectangle) drawing.Shade {
	rocks := 0
	for y := cells.Min.Y; y < cells.Max.Y; y++ {
		for x := cells.Min.X; x < cells.Max.X; x++ {
			at := y*subject.Cells.X + x
			if subject.Open[at/bitsInAWord]>>(at%bitsInAWord)&1 == 0 {
				rocks++
			}
		}
	}
	switch {
	case cells.Empty():
		return drawing.BlackShade
	case rocks == 0:
		return drawing.GroundShade
	case 2*rocks < cells.Dx()*cells.Dy():
		return thinRockShade
	}
	return drawing.RockShade
}
