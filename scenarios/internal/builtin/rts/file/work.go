package file

import (
	"fmt"
	"slices"
)

// Work is the battle as the workload hash takes it: a line for each type, bonus, faction, spawn, order and place.
// Names and costs decide nothing, so a name stands as its place in a list.
func (b *Battle) Work() (text []byte) {
	for _, t := range b.Types {
		text = fmt.Appendln(text, "type", t.Speed, t.Radius, t.Range, t.MinRange, t.Sees(), t.Splash, t.Damage, t.Reload, t.Health, t.Armor,
			t.Prefers, t.Flying, t.Targets.Ground, t.Targets.Air)
		for _, bonus := range t.Bonuses {
			text = fmt.Appendln(text, "bonus", b.TypeIndex(bonus.Against), bonus.Damage)
		}
	}
	for i, f := range b.Factions {
		text = fmt.Appendln(text, "faction", b.TeamOf(i))
		for _, s := range f.Spawns {
			text = fmt.Appendln(text, "spawn", s.Frame, f.squadIndex(s.Squad), b.TypeIndex(s.Type), s.Count, s.Area)
		}
		for _, o := range f.Orders {
			text = fmt.Appendln(text, "order", o.Frame, f.squadIndex(o.Squad), ModeNames[o.Mode])
			for _, p := range o.Route() {
				text = fmt.Appendln(text, "place", p.X, p.Y, p.Name)
			}
		}
	}
	return text
}

// squadIndex is that of its first spawn, or -1 for none.
func (f Faction) squadIndex(squad string) int {
	return slices.IndexFunc(f.Spawns, func(s Spawn) bool { return squad != "" && s.Squad == squad })
}
