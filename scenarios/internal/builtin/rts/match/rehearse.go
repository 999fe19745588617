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
