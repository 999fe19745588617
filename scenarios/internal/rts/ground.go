package rts

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"math"
	"math/bits"
	"math/rand/v2"
	"slices"

	"github.com/throng/throng/scenarios/internal/grid"
	"github.com/throng/throng/scenarios/internal/terrain"
)

// A ground is a battle made ready: its map, its flow fields, and who arrives where and when.
type ground struct {
	*terrain.Map
	kinds     []kind
	widest    int32 // radius
	cellShift int32 // of the grid's cells

	flows  []*terrain.Field
	orders []timedOrder // by frame
	waves  []wave       // by frame
}

type timedOrder struct{ frame, faction, flow int }

// A wave is a faction's units that share a frame and an area.
type wave struct {
	frame, faction int
	area           image.Rectangle // in fixed point
	types          []uint32
	places         []vec
}

func (g *ground) shape() grid.Shape {
	last := g.cellOf(vec{int32(g.Size.X), int32(g.Size.Y)}.scale(one, 1).plus(-1))
	return grid.Shape{last[0] + 1, last[1] + 1, 1}
}

func (g *ground) cellOf(p vec) grid.Cell {
	return grid.Cell{int(p.X >> g.cellShift), int(p.Y >> g.cellShift)}
}

func (g *ground) blockOf(p vec) vec {
	return vec{min(max(p.X, 0), int32(g.Size.X)*one-1) >> blockShift, min(max(p.Y, 0), int32(g.Size.Y)*one-1) >> blockShift}
}

func (g *ground) lastBlock() vec         { return g.blockOf(vec{math.MaxInt32, math.MaxInt32}) }
func (g *ground) blockIndex(b vec) int32 { return b.Y*(g.lastBlock().X+1) + b.X }
func (g *ground) blocks() int            { return int(g.blockIndex(g.lastBlock())) + 1 }

// prepare generates the terrain if there is no map.
func prepare(b *Battle, m *terrain.Map, tickHz float64, random *rand.Rand) (*ground, error) {
	g := &ground{Map: m}
	for _, t := range b.Types {
		g.kinds = append(g.kinds, t.kind(tickHz))
		g.widest = max(g.widest, t.kind(tickHz).Radius)
	}
	// Cells of at least 2 by 2, so that a map has far fewer of them to scan than it has room for units.
	g.cellShift = int32(max(bits.Len32(uint32(max(2*g.widest-1, 0))), shift+1))
	if m == nil {
		if err := g.generate(b, random); err != nil {
			return nil, err
		}
	}
	for i, f := range b.Factions {
		for _, o := range f.Orders {
			if err := g.addOrder(i, o); err != nil {
				return nil, fmt.Errorf("the order of %q for frame %d: its goal %w", f.Name, o.Frame, err)
			}
		}
		for _, s := range f.Spawns {
			g.addSpawn(i, s, uint32(b.typeIndex(s.Type)))
		}
	}
	slices.SortStableFunc(g.orders, func(a, b timedOrder) int { return cmp.Compare(a.frame, b.frame) })
	slices.SortStableFunc(g.waves, func(a, b wave) int { return cmp.Compare(a.frame, b.frame) })
	for i := range g.waves {
		w := &g.waves[i]
		if err := g.place(w, random); err != nil {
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

// generate makes a map that holds every area and goal, and whose sides hold their armies at about
// 0.6 units to a cell.
func (g *ground) generate(b *Battle, random *rand.Rand) error {
	const leastSide, margin, cellsForAUnit = 24, 10, 4.8
	size := image.Pt(leastSide, leastSide)
	hold := func(p image.Point) { size = image.Pt(max(size.X, p.X), max(size.Y, p.Y)) }
	var bare []image.Rectangle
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
				bare = append(bare, image.Rectangle{goalOf(o), goalOf(o)}.Inset(-2))
			}
		}
	}
	if max(size.X, size.Y) > terrain.MaxSide {
		return fmt.Errorf("the battle needs a map of %d by %d, and a side is at most %d", size.X, size.Y, terrain.MaxSide)
	}
	for i, f := range b.Factions {
		for _, s := range f.Spawns {
			bare = append(bare, cellsOf(areaOf(s, i, size)))
		}
	}
	g.Map = terrain.Generate(size, bare, random)
	return nil
}

func (g *ground) addOrder(faction int, o Order) error {
	var goal image.Point
	if o.Goal != nil {
		goal = goalOf(o)
	} else if heart, ok := g.Heart(); ok {
		goal = heart
	} else {
		return errors.New("is unreachable: the map has no open cell")
	}
	if err := g.CheckCell(goal); err != nil {
		return fmt.Errorf("is unreachable: %w", err)
	}
	flow := slices.IndexFunc(g.flows, func(f *terrain.Field) bool { return f.Goal == goal })
	if flow < 0 {
		flow, g.flows = len(g.flows), append(g.flows, g.Flow(goal))
	}
	g.orders = append(g.orders, timedOrder{o.Frame, faction, flow})
	return nil
}

func (g *ground) addSpawn(faction int, s Spawn, kind uint32) {
	area := areaOf(s, faction, g.Size)
	at := slices.IndexFunc(g.waves, func(w wave) bool { return w.frame == s.Frame && w.faction == faction && w.area == area })
	if at < 0 {
		at, g.waves = len(g.waves), append(g.waves, wave{frame: s.Frame, faction: faction, area: area})
	}
	g.waves[at].types = append(g.waves[at].types, slices.Repeat([]uint32{kind}, s.Count)...)
}

// place draws a wave's places from a lattice: one to a cell if that is enough, and else as tight as
// its units can stand.
func (g *ground) place(w *wave, random *rand.Rand) error {
	tightest := int32(1)
	for _, kind := range w.types {
		tightest = max(tightest, 2*g.kinds[kind].Radius)
	}
	var sites []vec
	var cutOff *terrain.Field
	for _, pitch := range []int32{max(tightest, one), max(tightest, one/2), tightest} {
		if len(sites) < len(w.types) {
			sites, cutOff = g.sites(w, int(pitch))
		}
	}
	cells := cellsOf(w.area)
	if len(sites) == 0 && cutOff != nil {
		return fmt.Errorf("the goal %v is unreachable from its area, %v", cutOff.Goal, cells)
	}
	if len(sites) < len(w.types) {
		return fmt.Errorf("%d units cannot fit in its area, %v, which has room for %d on this %d by %d map: lower the count or widen the area",
			len(w.types), cells, len(sites), g.Size.X, g.Size.Y)
	}
	random.Shuffle(len(w.types), func(i, j int) { w.types[i], w.types[j] = w.types[j], w.types[i] })
	for i, site := range sites { // in order, so that neighbours get slots near each other
		if random.IntN(len(sites)-i) < len(w.types)-len(w.places) {
			w.places = append(w.places, site)
		}
	}
	return nil
}

// sites are open, and lead to each of the faction's goals. cutOff is a field that ruled some out.
func (g *ground) sites(w *wave, pitch int) (sites []vec, cutOff *terrain.Field) {
	area := w.area.Intersect(image.Rectangle{Max: g.Size.Mul(one)})
	for y := area.Min.Y + pitch/2; y < area.Max.Y; y += pitch {
		for x := area.Min.X + pitch/2; x < area.Max.X; x += pitch {
			site := vec{int32(x), int32(y)}
			if !g.Open(site.cell()) {
				continue
			}
			if at := slices.IndexFunc(g.orders, func(o timedOrder) bool { return o.faction == w.faction && !g.flows[o.flow].Reaches(site.cell()) }); at >= 0 {
				cutOff = g.flows[g.orders[at].flow]
			} else {
				sites = append(sites, site)
			}
		}
	}
	return sites, cutOff
}
