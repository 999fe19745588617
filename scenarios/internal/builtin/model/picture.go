package model

import (
	"cmp"
	"context"
	"image"
	"image/color"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/compute"
	"github.com/throng/throng/internal/words"
)

const side = 640 // pixels

// The ground, and then the colours that the meshes take in turn.
var palette = color.Palette{
	color.RGBA{0x14, 0x18, 0x1d, 0xff},
	color.RGBA{0xff, 0x5a, 0x45, 0xff}, color.RGBA{0x4a, 0xa3, 0xff, 0xff}, color.RGBA{0x5f, 0xd0, 0x68, 0xff},
	color.RGBA{0xff, 0xd2, 0x3f, 0xff}, color.RGBA{0xc7, 0x7d, 0xff, 0xff}, color.RGBA{0x3f, 0xe0, 0xd0, 0xff},
}

// A camera looks down y at the device's world bounds. The runner's own looks down z, and would show the grid as a line.
type camera struct {
	*scenario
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
	picture, bounds := image.NewPaletted(image.Rect(0, 0, side, side), palette), captured.Find("world_bounds")
	if bounds == nil {
		return picture, nil
	}
	// The view is of the grid at rest, so that it holds still in a GIF.
	const margin = 1.2
	high := c.High.Add(mgl32.Vec3{c.place(c.columns - 1).X(), 0, c.place(c.actors - 1).Z()})
	middle, extent := c.Low.Add(high).Mul(0.5), high.Sub(c.Low)
	zoom := side / (margin * cmp.Or(float64(max(extent.X(), extent.Z())), 1))
	hidden, err := c.hiddenParts()
	if err != nil {
		return nil, err
	}
	for slot, sphere := range words.As[mgl32.Vec4](bounds.Words)[:c.actors*len(c.Parts)] {
		if part := c.partAt(slot); !hidden[slot%len(c.Parts)] {
			at := sphere.Vec3().Sub(middle)
			circle(picture, side/2+zoom*float64(at.X()), side/2+zoom*float64(at.Z()), zoom*float64(sphere.W()), uint8(1+part.Mesh%(len(palette)-1)))
		}
		if err := ctx.Err(); err != nil {
			return nil, err
		}
	}
	return picture, nil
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
func circle(picture *image.Paletted, x, y, radius float64, index uint8) {
	if !(max(math.Abs(x), math.Abs(y), radius) < 4*side) { // far out of view, or NaN
		return
	}
	steps := 1 + int(2*math.Pi*radius)
	for step := range steps {
		sin, cos := math.Sincos(2 * math.Pi * float64(step) / float64(steps))
		picture.SetColorIndex(int(math.Floor(x+radius*cos)), int(math.Floor(y+radius*sin)), index)
	}
}
