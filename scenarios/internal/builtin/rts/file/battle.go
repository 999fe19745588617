// Package file is what a scenario file says of a battle: its keys, its defaults, and what can be checked without a map.
package file

import "slices"

// Limits that keep every product in the rules within 32 bits.
const (
	MaxFactions  = 8
	MaxTypes     = 1024
	MaxRange     = 100
	MaxRadius    = 8
	MaxDamage    = 50_000
	MaxHealth    = 1_000_000_000
	MaxWaypoints = 256
)

// A Battle has its lengths in cells, and its times in seconds.
type Battle struct {
	Types    []Type
	Factions []Faction
}

// A Type is a kind of unit. Ranges are from edge to edge.
type Type struct {
	Name                         string
	Cost                         float64 // 0 if it has none
	Speed, Radius, Range, Reload float64
	Damage, Health, Armor        int
	Bonuses                      []Bonus
	MinRange, Splash             float64
	Sight                        *float64 // nil for the default
	Prefers                      Preference
	Flying                       bool
	Targets                      Targets
}

// A Bonus is more damage against one type.
type Bonus struct {
	Against string
	Damage  int
}

// A Preference picks among the enemies in range.
type Preference int

// The preferences.
const (
	Nearest Preference = iota
	Weakest
	Strongest
)

var preferenceNames = []string{"nearest", "weakest", "strongest"}

func (p Preference) String() string { return preferenceNames[p] }

// Targets are those that a unit can hit.
type Targets struct{ Ground, Air bool }

// Sees is how far a unit looks for enemies. That is never less than its range.
func (t Type) Sees() float64 {
	const leastByDefault, pastRangeByDefault = 12, 3
	if t.Sight == nil {
		return max(leastByDefault, t.Range+pastRangeByDefault)
	}
	return max(*t.Sight, t.Range)
}

// DamageTo is what one shot takes from another type's health. Armor leaves at least 1.
func (t Type) DamageTo(other Type) int {
	if other.Flying && !t.Targets.Air || !other.Flying && !t.Targets.Ground {
		return 0
	}
	damage := t.Damage
	for _, bonus := range t.Bonuses {
		if bonus.Against == other.Name {
			damage += bonus.Damage
		}
	}
	return max(damage-other.Armor, min(damage, 1))
}

// A Faction fights all that are not of its team.
type Faction struct {
	Name   string
	Team   string // empty for one of its own
	Spawns []Spawn
	Orders []Order
}

// A Spawn brings units in at some frame.
type Spawn struct {
	Type         string
	Count, Frame int
	Area         []float64 // two corners; nil for the faction's own side of the map
	Squad        string    // may be empty
}

// An Order holds for a squad, or else for a whole faction, from some frame on.
type Order struct {
	Frame     int
	Squad     string
	Mode      Mode
	MoveTo    []Place // at most one, in place of the waypoints
	Waypoints []Place

	// Only a battle that is steered knows its units' IDs.
	Units  []int // in place of a squad
	Attack *int  // the one enemy to go for
}

// A Mode says what units do about enemies on their way.
type Mode int

// The modes.
const (
	Attack Mode = iota // go for those in sight, and then march on
	Move               // march on, and hold their fire until they arrive
	Hold               // go nowhere, and give way to no one
	Hunt               // seek them out, anywhere on the map
)

// ModeNames are as a file has them.
var ModeNames = []string{"attack", "move", "hold", "hunt"}

// A Place is a point, unless it has a name.
type Place struct {
	X, Y float64
	Name string
}

// Route lists the places that an order leads to.
func (o Order) Route() []Place {
	if o.Mode == Hold {
		return nil
	}
	return slices.Concat(o.MoveTo, o.Waypoints)
}

// Hunts reports whether it sends units after enemies, and not to a place.
func (o Order) Hunts() bool { return o.Mode == Hunt || o.Mode == Attack && o.Attack != nil }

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

// TeamOf numbers the teams from 0, in the order of their first factions.
func (b *Battle) TeamOf(faction int) (team uint32) {
	first := func(i int) int {
		if b.Factions[i].Team == "" {
			return i
		}
		return slices.IndexFunc(b.Factions, func(f Faction) bool { return f.Team == b.Factions[i].Team })
	}
	for i := range first(faction) {
		if first(i) == i {
			team++
		}
	}
	return team
}

// Teams counts them.
func (b *Battle) Teams() (count int) {
	for i := range b.Factions {
		count = max(count, int(b.TeamOf(i))+1)
	}
	return count
}

// TypeIndex is -1 for a name that no type has.
func (b *Battle) TypeIndex(name string) int {
	return slices.IndexFunc(b.Types, func(t Type) bool { return t.Name == name })
}
