package rules

import "math/bits"

// looksNow keeps searches rare. A unit stays with a target that it can hit, and otherwise looks once in LookPeriod frames.
func (w *World) looksNow(slot uint32, u *Unit) bool {
	switch {
	case u.Flags.Has(MustLook):
		return true
	case u.Target != Nobody && w.Units[u.Target].Health <= 0:
		return true
	case u.Flags.Has(Firing | HoldsFire):
		return false
	}
	return (w.Frame+w.luck(slot))&(w.LookPeriod-1) == 0
}

// canHarm takes any slot, or Nobody.
func (w *World) canHarm(u *Unit, t *Type, slot uint32) bool {
	if slot == Nobody {
		return false
	}
	other := &w.Units[slot]
	return other.Health > 0 && w.enemyLayers(u, t)>>other.Layer&1 != 0 && w.damageTo(u, other.Type) > 0
}

// isWorthTaking has a hunter go straight for an enemy only if no wall is in the way, as its field knows better. So does a unit
// that has given up before, or it would try for ever.
func (w *World) isWorthTaking(u *Unit, t *Type, enemy uint32) bool {
	if !w.canHarm(u, t, enemy) {
		return false
	}
	if !mayPursue(u) || !u.Flags.Has(Hunting|Discouraged) || w.flies(u) {
		return true
	}
	a := w.approachTo(u, t, enemy)
	return a.reach == InRange || w.isClearWalk(t, u.Position.Plus(-t.Inset), a.way, a.distance)
}

// A candidate is an enemy in sight. Its fields are in the order of their weight, and lower is better.
type candidate struct {
	reach      Reach
	preference int32
	apart      int32
	rank       uint32
}

func isBetter(a, b candidate) bool {
	switch {
	case a.reach != b.reach:
		return a.reach < b.reach
	case a.preference != b.preference:
		return a.preference < b.preference
	case a.apart != b.apart:
		return a.apart < b.apart
	}
	return a.rank < b.rank
}

func (w *World) appraise(u *Unit, t *Type, other *neighbour, luck uint32) candidate {
	c := candidate{apart: squareApart(u.Position, other.position), rank: rank(other.slot, luck)}
	c.reach = reachOf(u, t, c.apart, other.radius)
	if c.reach == InRange && t.Prefers == Weakest {
		c.preference = w.Units[other.slot].Health
	} else if c.reach == InRange && t.Prefers == Strongest {
		c.preference = -w.Units[other.slot].Health
	}
	return c
}

// searchRadius is how far from a unit a better candidate could be.
func (w *World) searchRadius(u *Unit, t *Type, best candidate) int32 {
	if best.reach == OutOfSight {
		return sightOf(u, t) + t.Radius + w.Widest + roundingMargin
	}
	if best.reach == InRange && t.Prefers == Nearest {
		return distanceOf(best.apart)
	}
	return max(distanceOf(best.apart), t.Range+t.Radius+w.Widest+roundingMargin)
}

// nextOutwards counts 0, 1, -1, 2, -2 and so on.
func nextOutwards(n int32) int32 {
	if n > 0 {
		return -n
	}
	return 1 - n
}

// bestInSight takes the grid's rows from the unit's own outwards, and each find narrows the search. Testing the way to each is slow.
func (w *World) bestInSight(slot uint32, u *Unit, t *Type, testsWays bool) uint32 {
	luck := w.luck(slot)
	best := candidate{reach: OutOfSight}
	radius := w.searchRadius(u, t, best)
	ownRow := u.Position.Y >> w.CellShift
	for layers := w.enemyLayers(u, t); layers != 0; layers &= layers - 1 {
		layer := uint32(bits.TrailingZeros32(layers))
		for rowOffset := int32(0); (abs(rowOffset)-1)<<w.CellShift <= radius; rowOffset = nextOutwards(rowOffset) {
			row := w.rowAround(layer, ownRow+rowOffset, u.Position, radius)
			for i := range row {
				c := w.appraise(u, t, &row[i], luck)
				if !isBetter(c, best) || w.damageTo(u, w.Units[row[i].slot].Type) == 0 {
					continue
				}
				if !testsWays || w.isWorthTaking(u, t, row[i].slot) {
					best = c
				}
			}
			radius = min(radius, w.searchRadius(u, t, best))
		}
	}
	if best.reach == OutOfSight {
		return Nobody
	}
	return rankedSlot(best.rank, luck)
}

// chooseTarget takes the first that is worth it. A unit that is sent after a quarry heeds no other while that lives.
func (w *World) chooseTarget(slot uint32, u *Unit, t *Type, shooter uint32) uint32 {
	if u.Flags.Has(HoldsFire) {
		return Nobody
	}
	quarry := w.Groups[u.Group].Quarry
	isAfterQuarry := w.canHarm(u, t, quarry) && (mayPursue(u) || w.approachTo(u, t, quarry).reach == InRange)
	choices := [...]uint32{quarry, Nobody, Nobody}
	if !isAfterQuarry {
		choices = [...]uint32{w.bestInSight(slot, u, t, false), u.Target, shooter}
	}
	for _, enemy := range choices {
		if w.isWorthTaking(u, t, enemy) {
			return enemy
		}
	}
	if choices[0] != Nobody && !u.Flags.Has(Hunting) { // the best is behind a wall, and another may not be
		return w.bestInSight(slot, u, t, true)
	}
	return Nobody
}

func (w *World) seek(slot uint32, u *Unit, t *Type) {
	shooter := Nobody
	if alarm := w.hits[slot].Alarm; alarm != 0 {
		shooter = rankedSlot(alarm, w.luck(slot))
		w.hits[slot].Alarm = 0
	}
	if !w.canHarm(u, t, u.Target) {
		u.Closest = Farthest
	}
	u.Flags &^= MustLook
	u.Target = w.chooseTarget(slot, u, t, shooter)
}
