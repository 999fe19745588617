package match

import "slices"

// A demand is the most that a schedule needs at once.
type demand struct {
	groups, legs, fields int
	everyField           []fieldKey // that it ever needs
}

// rehearse goes through what is to come, as if nobody died. It changes the groups. Only orders that name units need the roster.
func rehearse(g *groups, s schedule, r *roster) (d demand) {
	listed := map[fieldKey]bool{}
	moved := map[uint32]uint32{} // groups by slot, as the roster must stay as it is
	for s.nextFrame() != never {
		waves, commands := s.take(never)
		for i := range waves {
			for _, p := range waves[i].Parties {
				g.join(keyOf(&waves[i], p), p.Count)
			}
		}
		for _, c := range commands {
			if !c.namesUnits() {
				g.give(c)
				continue
			}
			for _, slot := range r.slotsOf(c.Units) {
				from, hasMoved := moved[slot]
				if !hasMoved {
					from = r.slots[slot].group
				}
				moved[slot] = g.split(from, c)
				g.leave(from)
			}
		}
		keys, legs := g.needs()
		d.groups, d.legs, d.fields = len(g.list), max(d.legs, legs), max(d.fields, len(keys))
		d.everyField = append(d.everyField, slices.DeleteFunc(keys, func(key fieldKey) bool { return listed[key] })...)
		for _, key := range d.everyField[len(listed):] {
			listed[key] = true
		}
	}
	return d
}

func (m *Match) demandOf(next schedule) demand { return rehearse(m.groups.clone(), next, &m.roster) }

// demandWith takes a schedule that has gained one command. A rehearsal for each of a frame's many orders to single units would
// take quadratic time, so while there is room such an order is booked at its worst: each unit in a group of its own.
func (m *Match) demandWith(c *command, next schedule) demand {
	if m.booked == nil || !c.namesUnits() {
		return m.demandOf(next)
	}
	longest := 0 // of this order, and of those that may take its groups over
	for _, later := range slices.Backward(next.commands) {
		longest = max(longest, later.legs())
		if later == c {
			break
		}
	}
	units := len(c.Units)
	worst := demand{groups: m.booked.groups + units, legs: m.booked.legs + units*longest, fields: m.booked.fields + units*c.legs()}
	if worst.within(m.Plan.Room) != nil {
		return m.demandOf(next)
	}
	return worst
}
