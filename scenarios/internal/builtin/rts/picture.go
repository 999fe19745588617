package rts

import (
	"context"
	"errors"
	"image"
	"math"
	"slices"

	"github.com/throng/throng/compute/capture"
)

// A View is what pictures show.
type View struct {
	Side int       // in pixels
	Area []float64 // two corners; nil for the whole map
}

func (v View) check() error {
	const least = 0.01
	if v.Area != nil && min(math.Abs(v.Area[2]-v.Area[0]), math.Abs(v.Area[3]-v.Area[1])) < least {
		return errors.New("--picture-area has no width or no height")
	}
	return nil
}

// A canvas is a picture of the map, with the legend under it.
type canvas struct {
	*image.Paletted
	field     image.Rectangle
	left, top float64
	zoom      float64 // pixels for a cell
}

func (c *canvas) at(p vec) (x, y float64) {
	return (float64(p.X)/one - c.left) * c.zoom, (float64(p.Y)/one - c.top) * c.zoom
}

// draw reads the units aside, so that no frame counts that.
func (s *Scenario) draw(ctx context.Context, frames int) (*image.Paletted, error) {
	var units []unit
	if s.OnDevice {
		captured, err := s.pipeline.RunAside(ctx, "unit")
		if err == nil {
			units, err = capture.Elements[unit](captured, "unit")
		}
		if err != nil {
			return nil, err
		}
	} else {
		units = slices.Clone(s.host.units)
	}
	units = slices.DeleteFunc(units, func(u unit) bool { return u.Health <= 0 })
	key, err := newLegend(s.Battle, units, frames)
	if err != nil {
		return nil, err
	}
	c := s.newCanvas(key)
	s.drawGround(c)
	for _, flyers := range []bool{false, true} {
		for _, u := range units {
			if u.Kind.flies() == flyers {
				x, y := c.at(u.Position)
				shade := key.shadeOf(u.Kind.faction(), float64(u.Health)/float64(s.ground.kinds[u.Kind.index()].Health))
				shape, radius := key.shapes[u.Kind.index()], max(float64(u.Kind.radius())/one*c.zoom, 0.7)
				if radius >= 2.5 { // an outline, or a crowd would be one blot
					c.stamp(c.field, shape, x, y, radius+0.5, u.Heading.unpack(), groundShade)
					radius -= 0.7
				}
				c.stamp(c.field, shape, x, y, radius, u.Heading.unpack(), shade)
			}
		}
	}
	for _, u := range units {
		s.drawShot(c, u, frames)
	}
	key.draw(c)
	return c.Paletted, nil
}

func (s *Scenario) newCanvas(key *legend) *canvas {
	area := s.View.Area
	if area == nil {
		area = []float64{0, 0, float64(s.ground.Size.X), float64(s.ground.Size.Y)}
	}
	width, height := math.Abs(area[2]-area[0]), math.Abs(area[3]-area[1])
	c := &canvas{left: min(area[0], area[2]), top: min(area[1], area[3]), zoom: float64(s.View.Side) / max(width, height)}
	c.field = image.Rect(0, 0, max(int(math.Round(width*c.zoom)), 1), max(int(math.Round(height*c.zoom)), 1))
	c.Paletted = image.NewPaletted(key.under(c.field), palette)
	return c
}

func (s *Scenario) drawGround(c *canvas) {
	for y := range c.field.Dy() {
		for x := range c.field.Dx() {
			if cell := image.Pt(int(c.left+(float64(x)+0.5)/c.zoom), int(c.top+(float64(y)+0.5)/c.zoom)); s.ground.Open(cell) {
				c.SetColorIndex(x, y, groundShade)
			} else if cell.In(s.ground.Bounds()) {
				c.SetColorIndex(x, y, rockShade)
			}
		}
	}
}

// drawShot shows one of the last two frames, with a ring for its splash.
func (s *Scenario) drawShot(c *canvas, u unit, frames int) {
	kind := s.ground.kinds[u.Kind.index()]
	if age := int64(frames) - (int64(u.ReadyAt) - int64(kind.Reload)); u.ReadyAt == 0 || age > 2 || !u.State.has(engaged) {
		return
	}
	fromX, fromY := c.at(u.Position)
	toX, toY := c.at(u.Position.add(u.Aim.unpack().scale(int32(u.Squad>>24)*2+1, 4)))
	c.trace(math.Hypot(toX-fromX, toY-fromY), func(t float64) (x, y float64) { return fromX + t*(toX-fromX), fromY + t*(toY-fromY) })
	if radius := float64(kind.Splash) / one * c.zoom; radius > 0 {
		c.trace(2*math.Pi*radius, func(t float64) (x, y float64) {
			return toX + radius*math.Cos(2*math.Pi*t), toY + radius*math.Sin(2*math.Pi*t)
		})
	}
}

// trace draws a curve of some length in pixels, from 0 to 1.
func (c *canvas) trace(length float64, curve func(t float64) (x, y float64)) {
	const maxSteps = 1 << 14
	for step, steps := 0.0, min(math.Ceil(length), maxSteps); step < steps; step++ {
		x, y := curve(step / steps)
		if p := image.Pt(int(math.Floor(x)), int(math.Floor(y))); p.In(c.field) {
			c.SetColorIndex(p.X, p.Y, shotShade)
		}
	}
}

// stamp draws a shape that faces a direction, and always the pixel at its middle.
func (c *canvas) stamp(within image.Rectangle, s shape, x, y, radius float64, facing vec, shade uint8) {
	cos, sin, middle := float64(facing.X)/one/radius, float64(facing.Y)/one/radius, image.Pt(int(math.Floor(x)), int(math.Floor(y)))
	box := image.Rectangle{middle, middle}.Inset(-int(1.5*radius) - 2).Intersect(within)
	for row := box.Min.Y; row < box.Max.Y; row++ {
		for column := box.Min.X; column < box.Max.X; column++ {
			if dx, dy := float64(column)+0.5-x, float64(row)+0.5-y; s(dx*cos+dy*sin, math.Abs(dy*cos-dx*sin)) || radius < 2 && image.Pt(column, row) == middle {
				c.SetColorIndex(column, row, shade)
			}
		}
	}
}
