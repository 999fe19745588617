package ground

import (
	"fmt"
	"image"
	"math/rand/v2"

	"github.com/throng/throng/internal/terrain"
	"github.com/throng/throng/scenarios/internal/builtin/rts/rules"
)

// A Wave is a faction's units that share a frame and an area.
type Wave struct {
	Frame, Faction int
	Area           image.Rectangle // in fixed point
	Parties        []Party
	Region         terrain.Region // in which they stand; none if they all fly
}

// A Party is one spawn's units.
type Party struct {
	Type, Count int
	Squad       string
}

// Count is that of its units.
func (w *Wave) Count() (units int) {
	for _, p := range w.Parties {
		units += p.Count
	}
	return units
}

// A lattice is the sites that a wave may take.
type lattice struct {
	area  image.Rectangle
	pitch int
	takes func(rules.Vec) bool
}

// firstSite centres the sites along one side of the area, so that an area's mirror image has the mirror image of its sites.
func (l lattice) firstSite(from, to int) int {
	sites := (to - from + (l.pitch-1)/2) / l.pitch
	return from + (to-from-(sites-1)*l.pitch)/2
}

// each goes in order, so that neighbours get slots near each other.
func (l lattice) each(visit func(rules.Vec)) {
	left, top := l.firstSite(l.area.Min.X, l.area.Max.X), l.firstSite(l.area.Min.Y, l.area.Max.Y)
	for y := top; y < l.area.Max.Y; y += l.pitch {
		for x := left; x < l.area.Max.X; x += l.pitch {
			if site := rules.VecOf(image.Pt(x, y)); l.takes(site) {
				visit(site)
			}
		}
	}
}

// fit has one site to a cell if that is enough, and else is as tight as its units can stand.
func (l *lattice) fit(diameter, units int) (sites int) {
	for _, l.pitch = range []int{max(diameter, one), max(diameter, one/2), diameter} {
		sites = 0
		l.each(func(rules.Vec) { sites++ })
		if sites >= units {
			break
		}
	}
	return sites
}

// widestOf is the largest diameter in a wave, and the size of its widest unit on the ground.
func (g *Ground) widestOf(w *Wave) (diameter int, widest Size) {
	diameter = 1
	for _, p := range w.Parties {
		diameter = max(diameter, 2*int(g.Types[p.Type].Radius))
		if size := g.SizeOf(p.Type); size.Footprint > widest.Footprint {
			widest = size
		}
	}
	return diameter, widest
}

// sitesFor refuses a wave that its area cannot hold. Where only its units' size or generated rocks
// are in the way, it spills over the area's edge.
func (g *Ground) sitesFor(w *Wave) (l lattice, sites int, err error) {
	const maxSpill = 64 * one
	diameter, widest := g.widestOf(w)
	whole, units := image.Rectangle{Max: g.Size.Mul(one)}, w.Count()
	open := lattice{area: w.Area.Intersect(whole), takes: func(site rules.Vec) bool {
		isInRegion := w.Region != terrain.NoRegion && g.Regions.Of(site.Cell()) == w.Region
		return widest.Footprint == 0 || g.Given == nil || isInRegion
	}}
	sites = open.fit(diameter, units)
	if sites < units {
		return l, 0, fmt.Errorf("%d units cannot fit in its area, %v, which has room for %d on this %d by %d map: lower the count or widen the area",
			units, CellsOf(w.Area), sites, g.Size.X, g.Size.Y)
	}
	for spill := 0; widest.Footprint > 0 && spill <= maxSpill; spill = max(2*spill, one) {
		l.area = w.Area.Inset(-spill).Intersect(whole)
		region := w.Region
		if widest.Footprint > 1 || region == terrain.NoRegion {
			region = widest.Regions.Largest(CellsOf(l.area))
		}
		l.takes = func(site rules.Vec) bool {
			return region != terrain.NoRegion && widest.Regions.Of(widest.CellOf(site)) == region && open.takes(site)
		}
		if room := l.fit(diameter, units); room >= units {
			return l, room, nil
		}
	}
	return open, sites, nil // they fit nowhere near, and stay where they are put
}

// AnySite is one that a wave may take. It fails if the wave cannot be placed.
func (g *Ground) AnySite(w *Wave) (last rules.Vec, err error) {
	l, _, err := g.sitesFor(w)
	if err == nil {
		l.each(func(site rules.Vec) { last = site })
	}
	return last, err
}

// A Recruit is a unit that has its place.
type Recruit struct {
	Party int // in its wave
	Site  rules.Vec
}

// Place picks the sites, and mixes the parties over them.
func (g *Ground) Place(w *Wave, random *rand.Rand) ([]Recruit, error) {
	l, sites, err := g.sitesFor(w)
	if err != nil {
		return nil, err
	}
	recruits := make([]Recruit, 0, w.Count())
	for i, p := range w.Parties {
		for range p.Count {
			recruits = append(recruits, Recruit{Party: i})
		}
	}
	random.Shuffle(len(recruits), func(i, j int) { recruits[i], recruits[j] = recruits[j], recruits[i] })
	isFull := sites == len(recruits) && sites > 1
	unplaced := recruits
	l.each(func(site rules.Vec) {
		isTaken := random.IntN(sites) < len(unplaced)
		sites--
		if !isTaken {
			return
		}
		if isFull { // the seed has no sites to choose from, and would otherwise change nothing
			site = l.nudged(site, random)
		}
		unplaced[0].Site, unplaced = site, unplaced[1:]
	})
	return recruits, nil
}

func (l lattice) nudged(site rules.Vec, random *rand.Rand) rules.Vec {
	most := int32(l.pitch / 64)
	nudge := rules.Vec{X: random.Int32N(2*most + 1), Y: random.Int32N(2*most + 1)}.Plus(-most)
	if l.takes(site.Add(nudge)) {
		return site.Add(nudge)
	}
	return site
}
