package file

import (
	"errors"
	"math"
	"slices"
)

// Scaled returns the battle with so many units at the start, and the rest in proportion. Unless it
// is for a given map, its lengths grow with it, so that the density stays.
func (b *Battle) Scaled(actors int, onMap bool) (*Battle, error) {
	first, _ := b.Units()
	if first == 0 && actors > 0 {
		return nil, errors.New("--actors has nothing to scale: no unit spawns in frame 0")
	}
	factor, stretch := float64(actors)/float64(max(first, 1)), 1.0
	if !onMap {
		stretch = max(math.Sqrt(factor), 0.1)
	}
	stretched := func(lengths []float64) (scaled []float64) {
		for _, v := range lengths {
			scaled = append(scaled, v*stretch)
		}
		return scaled
	}
	scaled, before := &Battle{Types: b.Types, Factions: slices.Clone(b.Factions)}, 0
	for i := range scaled.Factions {
		f := &scaled.Factions[i]
		f.Spawns, f.Orders = slices.Clone(f.Spawns), slices.Clone(f.Orders)
		for j, s := range f.Spawns {
			from := 0
			if s.Frame == 0 { // rounding a running total makes the counts add up exactly
				from, before = before, before+s.Count
			}
			f.Spawns[j].Count = int(math.Round(factor*float64(from+s.Count)) - math.Round(factor*float64(from)))
			f.Spawns[j].Area = stretched(s.Area)
		}
		for j, o := range f.Orders {
			f.Orders[j].MoveTo, f.Orders[j].Waypoints = stretchPlaces(o.MoveTo, stretch), stretchPlaces(o.Waypoints, stretch)
		}
	}
	return scaled, nil
}

func stretchPlaces(places []Place, by float64) (stretched []Place) {
	for _, p := range places {
		stretched = append(stretched, Place{p.X * by, p.Y * by, p.Name})
	}
	return stretched
}
