// Package ground is a battle's map as each size of unit finds it: where units can stand, and where their goals lie.
package ground

import (
	"fmt"
	"image"
	"math"
	"math/bits"
	"slices"

	"github.com/throng/throng/internal/terrain"
	"github.com/throng/throng/scenarios/internal/builtin/rts/file"
	"github.com/throng/throng/scenarios/internal/builtin/rts/rules"
)

const one = rules.One

// A Layout is all that can be known of the ground without a seed.
type Layout struct {
	rules.Shape
	Battle     *file.Battle
	Given      *terrain.Map // nil if it is generated
	Size       image.Point
	Footprints []int // by size: the side of the square of cells that a unit needs. Flyers come last, with 0.
}

// LayOut takes a battle that has been checked.
func LayOut(b *file.Battle, given *terrain.Map, tickHz float64) (*Layout, error) {
	l := &Layout{Battle: b, Given: given}
	for _, t := range b.Types {
		l.Footprints = append(l.Footprints, footprintOf(t))
		l.Widest = max(l.Widest, toFixed(t.Radius))
	}
	slices.Sort(l.Footprints)
	slices.Reverse(l.Footprints)
	l.Footprints = slices.Compact(l.Footprints)

	l.Teams = uint32(b.Teams())
	l.Layers = l.Teams
	if slices.Contains(l.Footprints, 0) {
		l.Layers *= 2
	}
	l.LookPeriod = lookPeriod(tickHz)
	for _, t := range b.Types {
		l.addType(t, tickHz)
	}

	if given != nil {
		l.Size = given.Size
	} else {
		l.Size = l.sizeToGenerate()
	}
	if max(l.Size.X, l.Size.Y) > terrain.MaxSide {
		return nil, fmt.Errorf("the battle needs a map of %d by %d, and a side is at most %d: lower --actors, or bring its areas and goals nearer", l.Size.X, l.Size.Y, terrain.MaxSide)
	}
	l.MapSize = rules.VecOf(l.Size)
	l.layOutGrid()
	return l, nil
}

// lookPeriod is the power of two that is nearest a quarter of a second.
func lookPeriod(tickHz float64) uint32 {
	const longestShift = 8
	return 1 << int(min(max(math.Round(math.Log2(tickHz/4)), 0), longestShift))
}

// layOutGrid keeps the cells few beside the units.
func (l *Layout) layOutGrid() {
	const cellsForAUnit, fewCells = 16, 1024
	const leastShift, mostShift = rules.Shift + 1, rules.Shift + 3 // the square of a near neighbour's offset must fit a word
	_, units := l.Battle.Units()
	l.CellShift = min(max(int32(bits.Len32(uint32(max(2*l.Widest-1, 0)))), leastShift), mostShift)
	for ; ; l.CellShift++ {
		l.Cells = rules.Vec{X: (l.MapSize.X*one-1)>>l.CellShift + 1, Y: (l.MapSize.Y*one-1)>>l.CellShift + 1}
		if l.CellShift == mostShift || l.CellCount() <= max(cellsForAUnit*units, fewCells) {
			return
		}
	}
}

// CellCount is that of the grid, with all its layers.
func (l *Layout) CellCount() int { return int(l.Cells.X) * int(l.Cells.Y) * int(l.Layers) }

// sizeToGenerate is that of a map whose sides hold their armies at about 0.6 units to a cell. It grows further only
// for a goal or a reinforcement that would lie outside.
func (l *Layout) sizeToGenerate() image.Point {
	const minSide, margin = 24, 10
	size := image.Pt(minSide, minSide)
	hold := func(p image.Point) { size = image.Pt(max(size.X, p.X), max(size.Y, p.Y)) }
	var later []image.Point
	for _, f := range l.Battle.Factions {
		onItsSide := map[int]int{} // by frame
		for _, s := range f.Spawns {
			switch corner := CellsOf(l.AreaOf(s, 0)).Max; {
			case s.Area != nil && s.Frame == 0:
				hold(corner.Add(image.Pt(margin, margin)))
			case s.Area != nil:
				later = append(later, corner.Sub(image.Pt(1, 1)))
			default:
				onItsSide[s.Frame] += s.Count
				side := l.sideToHold(onItsSide[s.Frame])
				hold(image.Pt(side, side))
			}
		}
		for _, o := range f.Orders {
			for _, p := range o.Route() {
				later = append(later, image.Pt(int(p.X), int(p.Y)))
			}
		}
	}
	first := image.Rectangle{Max: size}
	for _, p := range later {
		if !p.In(first) {
			hold(p.Add(image.Pt(margin, margin)))
		}
	}
	return size
}

func (l *Layout) sideToHold(units int) int {
	const cellsForAUnit, radiiOfMargin = 4.8, 8
	pitch := int(max(2*l.Widest, one))
	return int(math.Sqrt(cellsForAUnit*float64(units)))*pitch/one + int(radiiOfMargin*l.Widest/one)
}

// AreaOf is in fixed point. A faction's own side is the left or right three eighths of the map.
func (l *Layout) AreaOf(s file.Spawn, faction int) image.Rectangle {
	if s.Area != nil {
		return image.Rect(int(toFixed(s.Area[0])), int(toFixed(s.Area[1])), int(toFixed(s.Area[2])), int(toFixed(s.Area[3])))
	}
	width, margin := l.Size.X*3/8, min(l.Size.X, l.Size.Y)/32
	left := margin + faction*(l.Size.X-width-2*margin)
	return image.Rect(left*one, margin*one, (left+width)*one, (l.Size.Y-margin)*one)
}

// CellsOf lists those that an area in fixed point touches.
func CellsOf(area image.Rectangle) image.Rectangle {
	return image.Rectangle{area.Min.Div(one), area.Max.Add(image.Pt(one-1, one-1)).Div(one)}
}
