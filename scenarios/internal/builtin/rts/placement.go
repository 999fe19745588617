package rts

import (
	"fmt"
	"image"
	"math/rand/v2"
	"slices"

	"github.com/throng/throng/scenarios/internal/formats/terrain"
)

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
	if len(w.types) == 0 {
		return nil
	}
	tightest := int32(1)
	for _, kind := range w.types {
		tightest = max(tightest, 2*g.kinds[kind].Radius)
	}
	var pitch int32
	var sites int
	var cutOff *terrain.Field
	for _, pitch = range []int32{max(tightest, one), max(tightest, one/2), tightest} {
		sites = 0
		if cutOff = g.eachSite(w, int(pitch), func(vec) { sites++ }); sites >= len(w.types) {
			break
		}
	}
	cells := cellsOf(w.area)
	if sites == 0 && cutOff != nil {
		return fmt.Errorf("the goal %v is unreachable from its area, %v", cutOff.Goal, cells)
	}
	if sites < len(w.types) {
		return fmt.Errorf("%d units cannot fit in its area, %v, which has room for %d on this %d by %d map: lower the count or widen the area",
			len(w.types), cells, sites, g.Size.X, g.Size.Y)
	}
	random.Shuffle(len(w.types), func(i, j int) { w.types[i], w.types[j] = w.types[j], w.types[i] })
	w.places = make([]vec, 0, len(w.types))
	g.eachSite(w, int(pitch), func(site vec) { // in order, so that neighbours get slots near each other
		if random.IntN(sites) < len(w.types)-len(w.places) {
			w.places = append(w.places, site)
		}
		sites--
	})
	return nil
}

// eachSite visits those that are open, and lead to each of the faction's goals. cutOff is a field that ruled some out.
func (g *ground) eachSite(w *wave, pitch int, visit func(vec)) (cutOff *terrain.Field) {
	first, apart := g.goalsOf(w.faction)
	area := w.area.Intersect(image.Rectangle{Max: g.Size.Mul(one)})
	for y := area.Min.Y + pitch/2; y < area.Max.Y; y += pitch {
		for x := area.Min.X + pitch/2; x < area.Max.X; x += pitch {
			switch site := (vec{int32(x), int32(y)}); {
			case !g.Open(site.cell()):
			case first != nil && !first.Reaches(site.cell()):
				cutOff = first
			case apart != nil:
				cutOff = apart
			default:
				visit(site)
			}
		}
	}
	return cutOff
}

// goalsOf returns a faction's first field, and one whose goal cannot be reached from there. Either may be nil.
func (g *ground) goalsOf(faction int) (first, apart *terrain.Field) {
	for _, o := range g.orders {
		switch flow := g.flows[o.flow]; {
		case o.faction != faction:
		case first == nil:
			first = flow
		case !flow.Reaches(first.Goal):
			return first, flow
		}
	}
	return first, nil
}
