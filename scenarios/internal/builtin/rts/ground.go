package rts

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"math"
	"math/bits"
	"math/rand/v2"
	"slices"
	"sync"

	"github.com/throng/throng/scenarios/internal/builtin/common"
	"github.com/throng/throng/scenarios/internal/formats/terrain"
)

// A ground is a battle made ready: its map, its flow fields, and who arrives where and when.
type ground struct {
	*terrain.Map
	kinds     []kind
	widest    int32 // radius
	cellShift int32 // of the grid's cells

	flows     []*terrain.Field
	flowWords []uint32     // of them all
	orders    []timedOrder // by frame
	waves     []wave       // by frame
}

type timedOrder struct{ frame, faction, flow int }

// A wave is a faction's units that share a frame and an area.
type wave struct {
	frame, faction int
	area           image.Rectangle // in fixed point
	types          []uint32
	places         []vec
}

func (g *ground) shape() [3]int {
	last := g.cellOf(vec{int32(g.Size.X), int32(g.Size.Y)}.scale(one, 1).plus(-1))
	return [3]int{last[0] + 1, last[1] + 1, 1}
}

func (g *ground) cellOf(p vec) common.Cell {
	return common.Cell{int(p.X >> g.cellShift), int(p.Y >> g.cellShift)}
}

func (g *ground) blockOf(p vec) vec {
	return vec{min(max(p.X, 0), int32(g.Size.X)*one-1) >> blockShift, min(max(p.Y, 0), int32(g.Size.Y)*one-1) >> blockShift}
}

func (g *ground) lastBlock() vec         { return g.blockOf(vec{math.MaxInt32, math.MaxInt32}) }
func (g *ground) blockIndex(b vec) int32 { return b.Y*(g.lastBlock().X+1) + b.X }
func (g *ground) blocks() int            { return int(g.blockIndex(g.lastBlock())) + 1 }

// layOut is all that can be known of the ground without building it: its size, and no cells yet unless
// there is a map.
func layOut(b *Battle, m *terrain.Map, tickHz float64) (*ground, error) {
	g := &ground{Map: m}
	for _, t := range b.Types {
		g.kinds = append(g.kinds, t.kind(tickHz))
		g.widest = max(g.widest, t.kind(tickHz).Radius)
	}
	// Cells of at least 2 by 2, so that a map has far fewer of them to scan than it has room for units.
	g.cellShift = int32(max(bits.Len32(uint32(max(2*g.widest-1, 0))), shift+1))
	if m != nil {
		return g, nil
	}
	g.Map = &terrain.Map{Size: g.sizeFor(b)}
	if max(g.Size.X, g.Size.Y) > terrain.MaxSide {
		return nil, fmt.Errorf("the battle needs a map of %d by %d, and a side is at most %d", g.Size.X, g.Size.Y, terrain.MaxSide)
	}
	return g, nil
}

// prepare generates the terrain if there is no map.
func prepare(ctx context.Context, b *Battle, m *terrain.Map, tickHz float64, random *rand.Rand) (*ground, error) {
	g, err := layOut(b, m, tickHz)
	if err != nil {
		return nil, err
	}
	if m == nil {
		g.generate(b, random)
	}
	var goals []image.Point
	heart := sync.OnceValues(g.Center)
	for i, f := range b.Factions {
		for _, o := range f.Orders {
			goal, err := g.goalCell(o, heart)
			if err != nil {
				return nil, fmt.Errorf("the order of %q for frame %d: its goal is unreachable: %w", f.Name, o.Frame, err)
			}
			if !slices.Contains(goals, goal) {
				goals = append(goals, goal)
			}
			g.orders = append(g.orders, timedOrder{o.Frame, i, slices.Index(goals, goal)})
		}
		for _, s := range f.Spawns {
			g.addSpawn(i, s, uint32(b.typeIndex(s.Type)))
		}
	}
	if g.flows, g.flowWords, err = g.Flows(ctx, goals); err != nil {
		return nil, err
	}
	slices.SortStableFunc(g.orders, func(a, b timedOrder) int { return cmp.Compare(a.frame, b.frame) })
	slices.SortStableFunc(g.waves, func(a, b wave) int { return cmp.Compare(a.frame, b.frame) })
	for i := range g.waves {
		w := &g.waves[i]
		if err := cmp.Or(ctx.Err(), g.place(w, random)); err != nil {
			return nil, fmt.Errorf("the spawn of %q in frame %d: %w", b.Factions[w.faction].Name, w.frame, err)
		}
	}
	return g, nil
}

// areaOf is in fixed point. A faction's own side is the left or right three eighths of the map.
func areaOf(s Spawn, faction int, size image.Point) image.Rectangle {
	if s.Area != nil {
		return image.Rect(int(s.Area[0]*one), int(s.Area[1]*one), int(s.Area[2]*one), int(s.Area[3]*one))
	}
	width, margin := size.X*3/8, min(size.X, size.Y)/32
	left := margin + faction*(size.X-width-2*margin)
	return image.Rect(left*one, margin*one, (left+width)*one, (size.Y-margin)*one)
}

func cellsOf(area image.Rectangle) image.Rectangle {
	return image.Rectangle{area.Min.Div(one), area.Max.Add(image.Pt(one-1, one-1)).Div(one)}
}

func goalOf(o Order) image.Point { return image.Pt(int(o.Goal[0]), int(o.Goal[1])) }

// sizeFor is that of a map that holds every area and goal, and whose sides hold their armies at about
// 0.6 units to a cell.
func (g *ground) sizeFor(b *Battle) image.Point {
	const minSide, margin, cellsForAUnit = 24, 10, 4.8
	size := image.Pt(minSide, minSide)
	hold := func(p image.Point) { size = image.Pt(max(size.X, p.X), max(size.Y, p.Y)) }
	for _, f := range b.Factions {
		onItsSide := map[int]int{} // by frame
		for _, s := range f.Spawns {
			if s.Area != nil {
				hold(cellsOf(areaOf(s, 0, size)).Max.Add(image.Pt(margin, margin)))
				continue
			}
			onItsSide[s.Frame] += s.Count
			side := int(math.Sqrt(cellsForAUnit*float64(onItsSide[s.Frame]))) * int(max(2*g.widest, one)) / one
			hold(image.Pt(side, side).Add(image.Pt(1, 1).Mul(int(8 * g.widest / one))))
		}
		for _, o := range f.Orders {
			if o.Goal != nil {
				hold(goalOf(o).Add(image.Pt(margin, margin)))
			}
		}
	}
	return size
}

func (g *ground) generate(b *Battle, random *rand.Rand) {
	var bare []image.Rectangle
	for i, f := range b.Factions {
		for _, o := range f.Orders {
			if o.Goal != nil {
				bare = append(bare, image.Rectangle{goalOf(o), goalOf(o)}.Inset(-2))
			}
		}
		for _, s := range f.Spawns {
			bare = append(bare, cellsOf(areaOf(s, i, g.Size)))
		}
	}
	g.Map = terrain.Generate(g.Size, bare, random)
}

func (g *ground) goalCell(o Order, heart func() (image.Point, bool)) (image.Point, error) {
	if o.Goal != nil {
		return goalOf(o), g.CheckCell(goalOf(o))
	}
	goal, ok := heart()
	if !ok {
		return goal, errors.New("the map has no open cell")
	}
	return goal, nil
}
