package model

import (
	"cmp"
	"context"
	"image"
	"image/color"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/compute"
	"github.com/throng/throng/internal/words"
	"github.com/throng/throng/scenarios/internal/drawing"
)

// The ground, and then the colours that the meshes take in turn.
var palette = color.Palette{
	color.RGBA{0x14, 0x18, 0x1d, 0xff},
	color.RGBA{0xff, 0x5a, 0x45, 0xff}, color.RGBA{0x4a, 0xa3, 0xff, 0xff}, color.RGBA{0x5f, 0xd0, 0x68, 0xff},
	color.RGBA{0xff, 0xd2, 0x3f, 0xff}, color.RGBA{0xc7, 0x7d, 0xff, 0xff}, color.RGBA{0x3f, 0xe0, 0xd0, 0xff},
}

// A camera looks down y at the device's world bounds. The runner's own looks down z, and would show the grid as a line.
type camera struct {
	*scenario
	view     drawing.View
	pipeline *compute.Pipeline
}

func (c *camera) begin(pipeline *compute.Pipeline) error {
	c.pipeline = pipeline
	return nil
}

func (c *camera) draw(ctx context.Context, _ int) (*image.Paletted, error) {
	captured, err := c.pipeline.RunAside(ctx, "world_bounds")
	if err != nil {
		return nil, err
	}
	view := c.aim()
	picture, bounds := image.NewPaletted(view.Field, palette), captured.Find("world_bounds")
	if bounds == nil {
		return picture, nil
	}
	hidden, err := c.hiddenParts()
	if err != nil {
		return nil, err
	}
	for slot, sphere := range words.As[mgl32.Vec4](bounds.Words)[:c.actors*len(c.Parts)] {
		if part := c.partAt(slot); !hidden[slot%len(c.Parts)] {
			at := view.ToPixels(drawing.Point{X: float64(sphere.X()), Y: float64(sphere.Z())})
			circle(drawing.Canvas{Paletted: picture}, at, view.Zoom*float64(sphere.W()), uint8(1+part.Mesh%(len(palette)-1)))
		}
		if err := ctx.Err(); err != nil {
			return nil, err
		}
	}
	return picture, nil
}

// aim is at the grid at rest, so that the view holds still in a GIF.
func (c *camera) aim() drawing.Projection {
	const margin = 1.2
	high := c.High.Add(mgl32.Vec3{c.place(c.columns - 1).X(), 0, c.place(c.actors - 1).Z()})
	middle, extent := c.Low.Add(high).Mul(0.5), high.Sub(c.Low)
	side := margin * cmp.Or(float64(max(extent.X(), extent.Z())), 1)
	low := drawing.Point{X: float64(middle.X()) - side/2, Y: float64(middle.Z()) - side/2}
	return c.view.Project(low, drawing.Point{X: side, Y: side})
}

// hiddenParts goes by the first copy, as all are in step.
func (c *camera) hiddenParts() (hidden []bool, err error) {
	for _, id := range c.first.Primitives() {
		p, _, err := c.scene.Primitive(id)
		if err != nil {
			return nil, err
		}
		hidden = append(hidden, p.Hidden)
	}
	return hidden, nil
}

// circle draws an outline, or a dot if it is small.
func circle(c drawing.Canvas, at drawing.Point, radius float64, ink drawing.Shade) {
	if radius < 1 {
		c.Dot(at, ink)
	}
	c.Circle(at, radius, ink)
}
