package picture

import (
	"context"
	"image"
	"iter"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/throng/throng/compute"
	"github.com/throng/throng/primitives"
	"github.com/throng/throng/scenarios/internal/drawing"
	"github.com/throng/throng/scenarios/internal/runner/verify"
)

// A crowd is the actors as the device holds them, by slot. Only the states tell which slots are in use.
type crowd struct {
	origin    mgl64.Vec2
	positions []mgl32.Vec3
	states    []primitives.State
	values    []uint32 // that pick the colours; 0 beyond its end
}

func readCrowd(ctx context.Context, pipeline *compute.Pipeline, colors string) (*crowd, error) {
	captured, err := pipeline.RunAside(ctx, "position", "state", colors)
	if err != nil {
		return nil, err
	}
	return &crowd{
		origin:    mgl64.Vec3(captured.Origin).Vec2(),
		positions: verify.Elements[mgl32.Vec3](captured, "position"),
		states:    verify.Elements[primitives.State](captured, "state"),
		values:    verify.Elements[uint32](captured, colors),
	}, nil
}

// alive yields slots.
func (c *crowd) alive() iter.Seq[int] {
	return func(yield func(int) bool) {
		for slot, state := range c.states {
			if _, isAlive := state.Actor(uint32(slot)); isAlive && !yield(slot) {
				return
			}
		}
	}
}

func (c *crowd) value(slot int) uint32 {
	if slot >= len(c.values) {
		return 0
	}
	return c.values[slot]
}

// hasPlace is false for NaN, for infinity, and for the huge numbers that shaders use in its stead.
func hasPlace(position mgl32.Vec2) bool {
	const farthest = 1e30
	x, y := position[0], position[1]
	return x > -farthest && x < farthest && y > -farthest && y < farthest
}

// bounds hold a map of so many cells, and every live actor that has a place, if there is either.
func (c *crowd) bounds(cells image.Point) (box, bool) {
	low, high := mgl32.Vec2{}, mgl32.Vec2{float32(cells.X), float32(cells.Y)}
	found := cells != image.Point{}
	for slot := range c.alive() {
		p := c.positions[slot].Vec2()
		if !hasPlace(p) {
			continue
		}
		if !found {
			low, high, found = p, p, true
		}
		low = mgl32.Vec2{min(low[0], p[0]), min(low[1], p[1])}
		high = mgl32.Vec2{max(high[0], p[0]), max(high[1], p[1])}
	}
	return boxBetween(inWorld(low, c.origin), inWorld(high, c.origin)), found
}

// pixel is where an actor shows. One on the very edge of the view does, although the view is rounded to pixels.
func (c *crowd) pixel(slot int, view *drawing.Projection) (x, y int, inView bool) {
	const rounding = 0.5
	at := view.ToPixels(pointOf(inWorld(c.positions[slot].Vec2(), c.origin)))
	size := view.Field.Max
	inColumns := at.X >= -rounding && at.X <= float64(size.X)+rounding // false for NaN
	inRows := at.Y >= -rounding && at.Y <= float64(size.Y)+rounding
	if !inColumns || !inRows {
		return 0, 0, false
	}
	return min(int(at.X), size.X-1), min(int(at.Y), size.Y-1), true
}
