package rts

import (
	"cmp"

	"github.com/throng/throng/compute/grid"
	"github.com/throng/throng/scenarios/internal/builtin/common"
	"github.com/throng/throng/scenarios/internal/formats/terrain"
)

// A host runs the battle in plain Go. It is both --motion host and the device's reference.
type host struct {
	*ground
	units   []unit           // by slot
	fields  []*terrain.Field // by faction; nil to stand
	kills   []kill           // of the last frame, by slot
	changed []change

	grid     common.HostGrid[neighbour]
	rows     [][]neighbour
	visits   int
	presence []uint8 // by block, a bit for each faction
	harms    []harm
}

type neighbour struct {
	position      vec
	slot, faction uint32
	radius        int32
}

type harm struct {
	damage int32
	by     uint32
}

// A change says what the scene must be told of a unit.
type change struct {
	slot                 uint32
	moved, turned, aimed bool
}

func newHost(g *ground, capacity int) *host {
	h := &host{ground: g, units: make([]unit, 0, capacity), fields: make([]*terrain.Field, MaxFactions), harms: make([]harm, capacity), presence: make([]uint8, g.blocks())}
	h.grid.Cells = g.shape()
	return h
}

func (h *host) admit(arrivals []arrival) {
	for _, a := range arrivals {
		h.units = h.units[:max(len(h.units), int(a.Slot)+1)]
		h.units[a.Slot] = a.Unit
	}
}

func (h *host) step(frame int) error {
	h.kills, h.changed = h.kills[:0], h.changed[:0]
	for _, n := range h.sort() {
		h.visits = 0
		if h.act(n.slot); h.visits > grid.MaxVisits {
			return grid.ErrCrowded
		}
	}
	for slot := range h.units {
		u, harm := &h.units[slot], &h.harms[slot]
		if harm.damage == 0 {
			continue
		}
		if u.Health, harm.damage = max(u.Health-harm.damage, 0), 0; u.Health == 0 {
			u.DiedAt, h.kills = uint32(frame), append(h.kills, kill{uint32(slot), harm.by})
		}
	}
	return nil
}

func (h *host) sort() []neighbour {
	h.grid.Clear()
	clear(h.presence)
	for slot := range h.units {
		if u := &h.units[slot]; u.Health > 0 {
			h.grid.Add(h.cellOf(u.Position), neighbour{u.Position, uint32(slot), u.Faction, h.kinds[u.Type].Radius})
			h.presence[h.blockIndex(h.blockOf(u.Position))] |= 1 << u.Faction
		}
	}
	return h.grid.Sort()
}

func (h *host) around(position vec, reach int32) [][]neighbour {
	h.rows = h.grid.AppendRows(h.rows[:0], h.cellOf(position.plus(-reach)), h.cellOf(position.plus(reach)))
	for _, row := range h.rows {
		h.visits += len(row)
	}
	return h.rows
}

func (h *host) act(slot uint32) {
	u := &h.units[slot]
	before, kind := *u, &h.kinds[u.Type]
	var want vec
	target, towards := h.nearestEnemy(u, kind.Range)
	u.Reload = max(u.Reload-1, 0)
	if target == nobody {
		if want = h.flowDirection(u); want != (vec{}) {
			u.Heading = want
		}
		u.Aim = u.Heading
	} else {
		if towards != (vec{}) {
			u.Aim = towards.direction()
		}
		if u.Reload == 0 && kind.Damage > 0 {
			u.Reload = kind.Reload
			h.harms[target].add(kind.Damage, slot)
		}
	}

	// No step is a whole cell long, so none can jump a wall.
	push, heldUp := h.separate(u.Position, slot, kind.Radius, want)
	step := want.scale(kind.Speed, one).scale(max(one-heldUp, 0), one).add(push)
	for _, along := range [...]vec{{X: min(max(step.X, 1-one), one-1)}, {Y: min(max(step.Y, 1-one), one-1)}} {
		if to := u.Position.add(along); h.Open(to.cell()) {
			u.Position = to
		}
	}
	h.changed = append(h.changed, change{slot, u.Position != before.Position, u.Heading != before.Heading, u.Aim != before.Aim})
}

// add credits the lowest slot among a frame's shooters.
func (h *harm) add(damage int32, by uint32) {
	if h.damage == 0 || by < h.by {
		h.by = by
	}
	h.damage += damage
}

// enemyIsNear spares most units the search.
func (h *host) enemyIsNear(u *unit, reach int32) bool {
	low, high, seen := h.blockOf(u.Position.plus(-reach)), h.blockOf(u.Position.plus(reach)), uint8(0)
	for y := low.Y; y <= high.Y; y++ {
		for x := low.X; x <= high.X; x++ {
			seen |= h.presence[h.blockIndex(vec{x, y})]
		}
	}
	return seen&^(1<<u.Faction) != 0
}

// nearestEnemy breaks a tie by the lower slot.
func (h *host) nearestEnemy(u *unit, reach int32) (target uint32, towards vec) {
	target, best := uint32(nobody), reach*reach
	if !h.enemyIsNear(u, reach) {
		return target, towards
	}
	for _, row := range h.around(u.Position, reach) {
		for _, other := range row {
			d := other.position.sub(u.Position)
			if other.faction != u.Faction && d.longest() <= reach && (d.dot(d) < best || d.dot(d) == best && other.slot < target) {
				best, target, towards = d.dot(d), other.slot, d
			}
		}
	}
	return target, towards
}

func (h *host) flowDirection(u *unit) vec {
	field, cell := h.fields[u.Faction], u.Position.cell()
	if field == nil {
		return vec{}
	}
	switch way := field.Way(cell); way {
	case terrain.Stay:
		return vec{}
	case terrain.Straight:
		return middleOf(field.Goal).sub(u.Position).direction()
	default:
		return middleOf(cell.Add(terrain.Steps[way-1])).sub(u.Position).direction()
	}
}

// separate pushes a unit a third of the way out of each neighbour. One ahead that overlaps it by a
// quarter stops it, so a crowd cannot be squeezed much further than that.
func (h *host) separate(position vec, slot uint32, radius int32, want vec) (push vec, heldUp int32) {
	for _, row := range h.around(position, radius+h.widest) {
		for _, other := range row {
			d, reach := position.sub(other.position), radius+other.radius
			if other.slot == slot || d.longest() >= reach || d.dot(d) >= reach*reach {
				continue
			}
			if d == (vec{}) {
				d.X = int32(cmp.Compare(slot, other.slot))
			}
			apart := d.length()
			push = push.add(d.scale(reach-apart, 3*apart))
			if d.dot(want) < 0 {
				heldUp = max(heldUp, 4*one*(reach-apart)/reach)
			}
		}
	}
	return push, heldUp
}
