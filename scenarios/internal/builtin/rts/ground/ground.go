package ground

import (
	"image"
	"math/rand/v2"

	"github.com/throng/throng/internal/terrain"
	"github.com/throng/throng/scenarios/internal/builtin/rts/rules"
)

// A Ground never changes once it is built, so battles may share it.
type Ground struct {
	*Layout
	Map     *terrain.Map
	Regions *terrain.Regions
	Sizes   []Size
	Corners [][]uint32 // by size

	heartland terrain.Region // the largest
}

// A Size is the map for units of one footprint. A cell is open if the footprint fits with its top left there. For flyers all are.
type Size struct {
	Footprint int
	Map       *terrain.Map
	Regions   *terrain.Regions
}

// Build generates the terrain if none is given. That depends on no order or reinforcement within it, so that a battle that is steered has the same.
func (l *Layout) Build(random *rand.Rand) *Ground {
	g := &Ground{Layout: l, Map: l.Given}
	if g.Map == nil {
		g.Map = terrain.Generate(l.Size, l.firstAreas(), random)
	}
	g.Regions = g.Map.Regions()
	g.heartland = g.Regions.Largest(g.Map.Bounds())
	for _, footprint := range l.Footprints {
		size := Size{footprint, g.Map, g.Regions}
		if footprint == 0 {
			size.Map = terrain.Plain(l.Size)
		} else {
			size.Map = g.Map.Eroded(footprint)
			g.Corners = append(g.Corners, size.Map.Corners())
		}
		if size.Map != g.Map {
			size.Regions = size.Map.Regions()
		}
		g.Sizes = append(g.Sizes, size)
	}
	return g
}

func (l *Layout) firstAreas() (areas []image.Rectangle) {
	for i, f := range l.Battle.Factions {
		for _, s := range f.Spawns {
			if s.Frame == 0 {
				areas = append(areas, CellsOf(l.AreaOf(s, i)))
			}
		}
	}
	return areas
}

// SizeOf is that of a type.
func (g *Ground) SizeOf(unitType int) Size { return g.Sizes[g.Types[unitType].Size] }

// CellOf is where the top left of the footprint lies, for a unit at some position.
func (s Size) CellOf(position rules.Vec) image.Point {
	return position.Plus(-int32(max(s.Footprint-1, 0)) * one / 2).Cell()
}
