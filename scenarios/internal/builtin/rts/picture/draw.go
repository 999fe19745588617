package picture

import (
	"image"

	"github.com/throng/throng/internal/terrain"
	"github.com/throng/throng/scenarios/internal/drawing"
)

// Radii of units, in pixels.
const (
	minShapedRadius   = 0.7 // a smaller unit is one pixel
	minHollowRadius   = 2   // a smaller shape might cover no pixel, so its middle is always filled
	minOutlinedRadius = 2.5 // from here on there is room for an outline, and for wounds

	outlineOutside, outlineInside = 0.5, 0.7
)

// Draw returns a picture of the battle, with the legend under it. It keeps and changes nothing of b.
func Draw(b Battle, v drawing.View) (*image.Paletted, error) {
	if err := v.Check(); err != nil {
		return nil, err
	}
	if err := b.check(); err != nil {
		return nil, err
	}
	shapes := chooseShapes(b.Types)
	key, err := newLegend(b, shapes)
	if err != nil {
		return nil, err
	}
	view := v.Project(Point{}, Point{X: float64(b.Map.Size.X), Y: float64(b.Map.Size.Y)})
	legendBounds := key.LayOutUnder(view.Field, drawing.MinLegendWidth)
	whole := drawing.Canvas{Paletted: image.NewPaletted(view.Field.Union(legendBounds), newPalette(b.Factions))}

	field := whole.Part(view.Field)
	drawGround(field, view, b.Map)
	drawUnits(field, view, b, shapes)
	drawShots(field, view, b)
	drawRoutes(field, view, b.Routes)
	key.Draw(whole.Part(legendBounds))
	return whole.Paletted, nil
}

func drawGround(c drawing.Canvas, view drawing.Projection, m *terrain.Map) {
	for row := range c.Rect.Dy() {
		for column := range c.Rect.Dx() {
			cell, onMap := drawing.CellAt(view.ToWorld(drawing.MiddleOf(column, row)), m.Bounds())
			switch {
			case onMap && m.Open(cell):
				c.SetColorIndex(column, row, drawing.GroundShade)
			case onMap:
				c.SetColorIndex(column, row, drawing.RockShade)
			}
		}
	}
}

// drawUnits puts the flyers on top.
func drawUnits(c drawing.Canvas, view drawing.Projection, b Battle, shapes []drawing.Shape) {
	for _, flying := range []bool{false, true} {
		for i := range b.Units {
			u := &b.Units[i]
			if t := &b.Types[u.Type]; t.Flying == flying {
				drawUnit(c, u, shapes[u.Type], view.ToPixels(u.At), max(t.Radius*view.Zoom, leastRadius(len(b.Units))))
			}
		}
	}
}

// leastRadius draws a few units on a wide map larger than they are, or they would be lost.
func leastRadius(units int) float64 {
	const few = 500
	if units <= few {
		return minHollowRadius
	}
	return 0
}

func drawUnit(c drawing.Canvas, u *Unit, s drawing.Shape, at Point, radius float64) {
	ink := unitShade(u.Faction, u.Type)
	if radius < minShapedRadius {
		c.Dot(at, ink)
		return
	}
	isLarge := radius >= minOutlinedRadius
	if isLarge { // without an outline, a crowd would be one blot
		c.Stamp(s, at, u.Heading, radius+outlineOutside, drawing.GroundShade)
		radius -= outlineInside
	}
	c.Stamp(s, at, u.Heading, radius, ink)
	if isLarge && u.Health < 1 {
		c.Stamp(rearOf(s, 1-u.Health), at, u.Heading, radius, woundShade(u.Faction))
	}
	if radius < minHollowRadius {
		c.Dot(at, ink)
	}
}

// drawShots draws a line for each, with a circle for its splash.
func drawShots(c drawing.Canvas, view drawing.Projection, b Battle) {
	for i := range b.Units {
		u := &b.Units[i]
		if u.Shot == nil {
			continue
		}
		target := view.ToPixels(*u.Shot)
		c.Line(view.ToPixels(u.At), target, shotShade)
		if splash := b.Types[u.Type].Splash; splash > 0 {
			c.Circle(target, splash*view.Zoom, shotShade)
		}
	}
}
