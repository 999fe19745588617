package ground

import (
	"errors"
	"fmt"
	"image"

	"github.com/throng/throng/internal/terrain"
	"github.com/throng/throng/scenarios/internal/builtin/rts/file"
	"github.com/throng/throng/scenarios/internal/builtin/rts/rules"
)

// A Goal is a place that an order names, whatever the terrain.
type Goal struct {
	halves     image.Point // in half cells: a cell's middle, or for a landmark also an edge or a corner
	isLandmark bool
}

// GoalOf takes [x, y] for the middle of the cell that it lies in.
func (l *Layout) GoalOf(p file.Place) Goal {
	quarters, isLandmark := file.Landmarks[p.Name]
	if !isLandmark {
		return Goal{halves: terrain.MiddleOf(image.Pt(int(p.X), int(p.Y)))}
	}
	// Rounding towards the middle puts east opposite west.
	fromMiddle := image.Pt(l.Size.X*(quarters.X-2)/2, l.Size.Y*(quarters.Y-2)/2)
	return Goal{l.Size.Add(fromMiddle), true}
}

// Position is in fixed point.
func (g Goal) Position() rules.Vec { return rules.VecOf(g.halves).Scale(one/2, 1) }

func (g Goal) cell() image.Point { return g.halves.Div(2) }

func (g Goal) String() string { return g.cell().String() }

// Tag is never 0. Two goals seldom share one, and then their crowds only stop sooner if they meet.
func (g Goal) Tag() uint32 {
	const rowStep = 181 // about the root of the count of tags
	return uint32(g.halves.Y*rowStep+g.halves.X)%(1<<rules.TagBits-1) + 1
}

// CheckGoal lets only flyers go to a blocked cell.
func (g *Ground) CheckGoal(goal Goal, walks bool) error {
	switch {
	case goal.isLandmark && g.heartland == terrain.NoRegion:
		return errors.New("the map has no open cell")
	case goal.isLandmark:
		return nil
	case !goal.cell().In(g.Map.Bounds()) || walks && g.Given != nil:
		if err := g.Map.CheckCell(goal.cell()); err != nil {
			return fmt.Errorf("its goal is unreachable: %w", err)
		}
	}
	return nil
}

// nearestOpen moves a landmark into the largest region. A goal on a generated rock moves beside it, as nobody could know of that.
func (g *Ground) nearestOpen(goal Goal) []image.Point {
	region, reach := terrain.NoRegion, 0
	if goal.isLandmark {
		region = g.heartland
	}
	if g.Given == nil {
		reach = terrain.WidestRock
	}
	cells := g.Regions.Nearest(goal.halves, around(goal.halves, reach), region)
	if cells == nil && goal.isLandmark {
		cells = g.Regions.Nearest(goal.halves, g.Map.Bounds(), region)
	}
	return cells
}

// around has the cells that a point in half cells touches, and so many more on each side.
func around(halves image.Point, cells int) image.Rectangle {
	return image.Rect((halves.X-1)>>1, (halves.Y-1)>>1, halves.X>>1+1, halves.Y>>1+1).Inset(-cells)
}

// RegionOf is NoRegion for a goal that only flyers can reach.
func (g *Ground) RegionOf(goal Goal) terrain.Region {
	if cells := g.nearestOpen(goal); cells != nil {
		return g.Regions.Of(cells[0])
	}
	return terrain.NoRegion
}

// A Destination is a goal as one size of unit finds it, on its own map.
type Destination struct {
	terrain.Goal           // with no cells if the size fits nowhere near
	Position     rules.Vec // of the top left of the footprint
}

// DestinationOf keeps all the cells that are equally near a blocked goal, so that those who come from one side have no shorter way.
func (g *Ground) DestinationOf(goal Goal, size Size) Destination {
	halves := goal.halves.Sub(image.Pt(1, 1).Mul(max(size.Footprint-1, 0)))
	if size.Footprint == 0 {
		return Destination{Position: goal.Position()}
	}
	cells := g.nearestOpen(goal)
	if size.Footprint > 1 && cells != nil {
		offset := cells[0].Sub(goal.cell())
		reach := max(offset.X, -offset.X, offset.Y, -offset.Y) + size.Footprint
		cells = size.Regions.Nearest(halves, around(halves, reach), terrain.NoRegion)
	}
	if len(cells) == 1 {
		halves = terrain.MiddleOf(cells[0])
	}
	return Destination{terrain.Goal{Cells: cells, Aim: around(halves, 0)}, rules.VecOf(halves).Scale(one/2, 1)}
}
