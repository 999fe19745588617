package rules

import (
	"cmp"
	"slices"

	"github.com/throng/throng/internal/terrain"
)

// Revision is in the workload hash. It goes up whenever a battle can end otherwise than before.
const Revision = 3

// A Shape is what stays the same in all the battles of one file.
type Shape struct {
	MapSize    Vec
	Teams      uint32
	Layers     uint32 // one for each team, and as many again if anything flies, so that no search wades through friends
	Widest     int32  // radius
	LookPeriod uint32 // a power of two

	// The grid's size changes no result.
	Cells     Vec
	CellShift int32

	Types  []Type
	Damage []uint32 // of one shot, by the shooter's type and then the victim's
}

// Orders are those that stand.
type Orders struct {
	Groups []Group
	Legs   []Leg
	Fields []terrain.Field
}

// A World runs the rules on the host. It is both --motion host and the device's reference.
type World struct {
	Shape
	Orders
	Corners [][]uint32 // of the map, for each size of unit
	Seed    uint32
	Units   []Unit // by slot

	// Of the last frame.
	Frame  uint32
	Kills  []Kill   // by slot
	Busy   bool     // something changed, or will
	Moved  []uint32 // slots
	Turned []uint32

	hits    []Hits
	victims []uint32
	starts  []int32 // of each cell, in sorted
	sorted  []neighbour
	found   []*neighbour
}

// Reset empties the world for another battle, and keeps its memory.
func (w *World) Reset(shape Shape, corners [][]uint32, seed uint32) {
	w.Shape, w.Corners, w.Seed = shape, corners, seed
	w.Units, w.hits = w.Units[:0], w.hits[:0]
}

// Admit takes new units.
func (w *World) Admit(arrivals []Arrival) {
	for _, a := range arrivals {
		if int(a.Slot) == len(w.Units) {
			w.Units, w.hits = append(w.Units, Unit{}), append(w.hits, Hits{})
		}
		w.Units[a.Slot], w.hits[a.Slot] = a.Unit, Hits{}
	}
}

// Enlist comes before a frame with new orders or units.
func (w *World) Enlist(frame int, orders Orders, transfers []Transfer) {
	w.Frame, w.Legs, w.Fields = uint32(frame), orders.Legs, orders.Fields
	w.Groups = append(w.Groups[:0], orders.Groups...) // as it changes their boxes
	for _, transfer := range transfers {
		u := &w.Units[transfer.Slot]
		u.Group, u.Ordered = transfer.Group, 0
	}
	for slot := range w.Units {
		if u := &w.Units[slot]; u.Health > 0 {
			w.measure(u)
		}
	}
	for slot := range w.Units {
		if u := &w.Units[slot]; u.Health > 0 {
			w.enlist(u, &w.Types[u.Type])
		}
	}
}

// Rest takes the place of Step in a frame in which nothing can change.
func (w *World) Rest(frame int) {
	w.Frame, w.Busy = uint32(frame), false
	w.Kills, w.Moved, w.Turned, w.victims = w.Kills[:0], w.Moved[:0], w.Turned[:0], w.victims[:0]
}

// Step plays a frame. It takes the units in the grid's order, so that each finds its neighbours in the cache.
func (w *World) Step(frame int) {
	w.Rest(frame)
	w.sort()
	for i := range w.sorted { // no unit's seeking depends on another's fighting, so the two phases can share a loop
		slot := w.sorted[i].slot
		u := &w.Units[slot]
		hadTarget := u.Target != Nobody
		if w.looksNow(slot, u) {
			w.seek(slot, u, &w.Types[u.Type])
		}
		if hadTarget || u.Target != Nobody {
			w.fight(slot, u, &w.Types[u.Type])
		}
	}
	for i := range w.sorted {
		w.moveAndList(w.sorted[i].slot)
	}
	for _, slot := range w.victims {
		u := &w.Units[slot]
		shooter := w.suffer(slot, u, &w.Types[u.Type])
		if u.Health == 0 {
			w.Kills = append(w.Kills, Kill{slot, shooter})
		}
	}
	SortKills(w.Kills)
}

// Dead is where a census has those who are.
var Dead = Vec{-1, -1}

// Census lists the positions by slot.
func (w *World) Census() []Vec {
	positions := make([]Vec, len(w.Units))
	for slot := range w.Units {
		positions[slot] = Dead
		if u := &w.Units[slot]; u.Health > 0 {
			positions[slot] = u.Position
		}
	}
	return positions
}

// SortKills puts them by slot.
func SortKills(kills []Kill) {
	slices.SortFunc(kills, func(a, b Kill) int { return cmp.Compare(a.Slot, b.Slot) })
}

func (w *World) moveAndList(slot uint32) {
	u := &w.Units[slot]
	position, flags := u.Position, u.Flags
	w.move(slot, u, &w.Types[u.Type])
	w.Busy = w.Busy || isBusy(u, position, flags)
	if u.Position != position {
		w.Moved = append(w.Moved, slot)
	}
	if u.Flags.Has(Turned) {
		u.Flags &^= Turned
		w.Turned = append(w.Turned, slot)
	}
}

// LongestSight is how far from its edge a unit of some type may take a target that has not shot at it, unless it is told to.
func LongestSight(t *Type) int32 { return sightOf(&Unit{Flags: Hunting}, t) + roundingMargin }

// Turret is where a unit's points.
func (u *Unit) Turret() Packed {
	if u.Flags.Has(Firing) {
		return u.Aim
	}
	return u.Heading
}
