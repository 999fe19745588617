// Package picture draws a scene from above, on the device.
package picture

import (
	"cmp"
	"context"
	_ "embed"
	"errors"
	"fmt"
	"image"
	"image/color"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/compute"
	"github.com/throng/throng/primitives"
	"github.com/throng/throng/scenarios/define"
	"github.com/throng/throng/scenarios/internal/runner/verify"
)

const (
	side     = 640 // pixels, at most
	farthest = 1e30
)

var (
	//go:embed ground.spv
	groundShader []byte
	//go:embed dots.spv
	dotsShader []byte
)

// The ground, a rock, and then the actors' colours.
var palette = color.Palette{
	rgb(0x14181d), rgb(0x59626b),
	rgb(0xff5a45), rgb(0x4aa3ff), rgb(0x5fd068), rgb(0xffd23f), rgb(0xc77dff), rgb(0x3fe0d0), rgb(0xff9f40), rgb(0xf0f0f0),
}

func rgb(v uint32) color.RGBA { return color.RGBA{uint8(v >> 16), uint8(v >> 8), uint8(v), 0xff} }

// A Camera draws one view.
type Camera struct {
	define.Picture
	size image.Point // zero until it has aimed
}

// AddTo gives a pipeline the passes that draw.
func (c *Camera) AddTo(options *compute.Options) error {
	if c.Picture.Draw != nil {
		return nil
	}
	if min(c.Cells.X, c.Cells.Y) < 0 || 32*len(c.Open) < c.Cells.X*c.Cells.Y {
		return fmt.Errorf("the picture's map of %v cells has only %d bits", c.Cells, 32*len(c.Open))
	}
	options.Buffers = append(options.Buffers,
		compute.Buffer{Name: "picture", Words: side * side},
		compute.Buffer{Name: "picture_ground", Words: max(len(c.Open), 1), Data: c.Open, Scratch: true})
	if c.Colors == "" {
		c.Colors = "picture_colors"
		options.Buffers = append(options.Buffers, compute.Buffer{Name: c.Colors, Per: primitives.Actors, Words: 1, Scratch: true})
	}
	options.Passes = append(options.Passes, []compute.Pass{
		{Name: "picture_ground", SPIRV: groundShader, When: compute.OnDemand, Over: compute.OverItems, Items: side * side, Buffers: []string{"picture", "picture_ground"}},
		{Name: "picture_dots", SPIRV: dotsShader, When: compute.OnDemand, Buffers: []string{"picture", c.Colors}},
	}...)
	return nil
}

// Draw returns the scene as it is on the device.
func (c *Camera) Draw(ctx context.Context, pipeline *compute.Pipeline, actors, frames int) (*image.Paletted, error) {
	if c.Picture.Draw != nil {
		return c.Picture.Draw(ctx, frames)
	}
	if c.size == (image.Point{}) {
		if err := c.aim(ctx, pipeline, actors); err != nil {
			return nil, err
		}
	}
	drawn, err := pipeline.RunAside(ctx, "picture")
	if err != nil {
		return nil, err
	}
	picture := image.NewPaletted(image.Rectangle{Max: c.size}, palette)
	for i, pixel := range drawn.Find("picture").Words[:len(picture.Pix)] {
		picture.Pix[i] = uint8(pixel)
	}
	return picture, nil
}

func (c *Camera) aim(ctx context.Context, pipeline *compute.Pipeline, actors int) (err error) {
	if c.Low == c.High {
		if err := c.frameActors(ctx, pipeline); err != nil {
			return err
		}
	}
	cells, down := c.Cells, 1.0
	if cells == (image.Point{}) {
		extent := c.High.Sub(c.Low)
		margin := cmp.Or(0.05*max(extent[0], extent[1]), 1)
		c.Low, c.High, down = c.Low.Sub(mgl32.Vec2{margin, margin}), c.High.Add(mgl32.Vec2{margin, margin}), -1
	}
	width, height := float64(c.High[0]-c.Low[0]), float64(c.High[1]-c.Low[1])
	zoom, top := side/max(width, height), float64(c.Low[1])
	if down < 0 {
		top += height
	}
	c.size = image.Pt(max(int(math.Round(width*zoom)), 1), max(int(math.Round(height*zoom)), 1))
	dot := min(max(math.Floor(0.5*math.Sqrt(float64(c.size.X*c.size.Y)/float64(actors+1))), 1), 5) // smaller in a crowd
	for _, pass := range []string{"picture_ground", "picture_dots"} {
		err = errors.Join(err,
			pipeline.SetConstant(pass, "corner", float64(c.Low[0]), top),
			pipeline.SetConstant(pass, "zoom", zoom, down*zoom),
			pipeline.SetConstant(pass, "size", float64(c.size.X), float64(c.size.Y)),
			pipeline.SetConstant(pass, "cells", float64(cells.X), float64(cells.Y)),
			pipeline.SetConstant(pass, "width", dot))
	}
	return err
}

func (c *Camera) frameActors(ctx context.Context, pipeline *compute.Pipeline) error {
	captured, err := pipeline.RunAside(ctx, "position", "state")
	if err != nil {
		return err
	}
	positions, first := verify.Elements[mgl32.Vec3](captured, "position"), true
	for slot, state := range verify.Elements[primitives.State](captured, "state") {
		p := positions[slot].Vec2()
		if _, alive := state.Actor(uint32(slot)); !alive || !(mgl32.Abs(p[0])+mgl32.Abs(p[1]) < farthest) { // or NaN
			continue
		}
		if first {
			c.Low, c.High, first = p, p, false
		}
		c.Low, c.High = mgl32.Vec2{min(c.Low[0], p[0]), min(c.Low[1], p[1])}, mgl32.Vec2{max(c.High[0], p[0]), max(c.High[1], p[1])}
	}
	return nil
}
