package match

import "github.com/throng/throng/scenarios/internal/builtin/rts/rules"

// An Identity is what never changes of a unit.
type Identity struct{ ID, Faction, Type uint32 }

// A roster says who has which slot. The dead keep theirs until they are freed.
type roster struct {
	slots []member
	free  []uint32 // as a scene hands them out, from the end
	byID  []uint32 // slots, or Nobody
}

type member struct {
	Identity
	group uint32
}

// enrol gives a unit its ID and its slot.
func (r *roster) enrol(faction, unitType, group uint32) (id, slot uint32) {
	id, slot = uint32(len(r.byID)), uint32(len(r.slots))
	if last := len(r.free) - 1; last >= 0 {
		slot, r.free = r.free[last], r.free[:last]
	} else {
		r.slots = append(r.slots, member{})
	}
	r.slots[slot], r.byID = member{Identity{id, faction, unitType}, group}, append(r.byID, slot)
	return id, slot
}

func (r *roster) release(slot uint32) {
	r.byID[r.slots[slot].ID], r.free = rules.Nobody, append(r.free, slot)
}

// slotOf takes an ID that has been given out.
func (r *roster) slotOf(id int) uint32 { return r.byID[id] }

// slotsOf leaves out those that are gone.
func (r *roster) slotsOf(ids []int) (slots []uint32) {
	for _, id := range ids {
		if slot := r.slotOf(id); slot != rules.Nobody {
			slots = append(slots, slot)
		}
	}
	return slots
}
