// Package rts is a battle of factions on a grid map. It is simulated in 32-bit fixed point, with
// every tie broken by slot, so the host and every device get the same result to the bit.
package rts

import (
	"errors"
	"fmt"
	"math"
	"slices"
)

// Limits that keep every product within 32 bits.
const (
	MaxFactions = 8
	MaxRange    = 30
	MaxRadius   = 8
	MaxDamage   = 50_000
	MaxHealth   = 1_000_000_000
)

// A Battle is what a scenario file says. Lengths are in cells, and times in seconds.
type Battle struct {
	Types    []Type
	Factions []Faction
}

// A Type is a kind of unit.
type Type struct {
	Name                         string
	Speed, Radius, Range, Reload float64
	Damage, Health               int
}

// A Faction fights all the others.
type Faction struct {
	Name   string
	Spawns []Spawn
	Orders []Order
}

// A Spawn brings units in at some frame.
type Spawn struct {
	Type         string
	Count, Frame int
	Area         []float64 // two corners; nil for the faction's own side of the map
}

// An Order sends a whole faction somewhere, from some frame on.
type Order struct {
	Frame int
	Goal  []float64 // nil for the middle of the map
}

// Default is two equal armies that meet in the middle.
func Default() *Battle {
	army := func(name string) Faction {
		return Faction{name, []Spawn{{Type: "tank", Count: 1000}, {Type: "infantry", Count: 4000}}, []Order{{}}}
	}
	return &Battle{
		Types: []Type{
			{Name: "tank", Speed: 4, Radius: 0.45, Range: 6, Reload: 1.5, Damage: 40, Health: 100},
			{Name: "infantry", Speed: 4, Radius: 0.3, Range: 4, Reload: 0.5, Damage: 6, Health: 30},
		},
		Factions: []Faction{army("red"), army("blue")},
	}
}

// Units counts those that are there from the start, and all that ever come.
func (b *Battle) Units() (first, all int) {
	for _, f := range b.Factions {
		for _, s := range f.Spawns {
			if all += s.Count; s.Frame == 0 {
				first += s.Count
			}
		}
	}
	return first, all
}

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
			f.Orders[j].Goal = stretched(o.Goal)
		}
	}
	return scaled, nil
}

func (b *Battle) typeIndex(name string) int {
	return slices.IndexFunc(b.Types, func(t Type) bool { return t.Name == name })
}

// Check finds what is wrong between the battle's parts, at so many frames a second.
func (b *Battle) Check(tickHz float64) error {
	if len(b.Factions) < 1 || len(b.Factions) > MaxFactions {
		return fmt.Errorf("a battle has 1 to %d factions, not %d", MaxFactions, len(b.Factions))
	}
	for _, t := range b.Types {
		if speed := math.Round(t.Speed / tickHz * one); speed >= one || speed == 0 && t.Speed > 0 {
			return fmt.Errorf("at tick_hz %v, the speed %v of %q is not between 1/%d of a cell and a whole one in a frame", tickHz, t.Speed, t.Name, one)
		}
	}
	for i, f := range b.Factions {
		for _, s := range f.Spawns {
			if b.typeIndex(s.Type) < 0 {
				return fmt.Errorf("the faction %q spawns %q, which is not among the unit_types", f.Name, s.Type)
			}
			if s.Area == nil && i >= 2 {
				return fmt.Errorf("the faction %q needs an area for each spawn: only the first two have a side of their own", f.Name)
			}
		}
		for j, o := range f.Orders {
			if slices.ContainsFunc(f.Orders[:j], func(other Order) bool { return other.Frame == o.Frame }) {
				return fmt.Errorf("the faction %q has two orders for frame %d", f.Name, o.Frame)
			}
		}
	}
	return nil
}

func (t Type) kind(tickHz float64) kind {
	fixed := func(v float64) int32 { return int32(math.Round(v * one)) }
	return kind{
		Speed: fixed(t.Speed / tickHz), Radius: fixed(t.Radius), Range: fixed(t.Range),
		Damage: int32(t.Damage), Reload: int32(min(max(math.Round(t.Reload*tickHz), 1), math.MaxInt32)), Health: int32(t.Health),
	}
}
