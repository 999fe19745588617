package picture

import "github.com/throng/throng/scenarios/internal/drawing"

// A headcount counts the living.
type headcount struct {
	alive, outOfView int
	inView           [colours]int

	named   []int          // by value, as far as there are names
	unnamed [colours]tally // the rest, by colour
}

// A tally counts the actors of one colour, whose values may differ by multiples of the number of colours.
type tally struct {
	count       int
	least, most uint32
}

func (t *tally) add(other tally) {
	switch {
	case t.count == 0:
		*t = other
	case other.count > 0:
		*t = tally{t.count + other.count, min(t.least, other.least), max(t.most, other.most)}
	}
}

func countHeads(actors *crowd, view *drawing.Projection, names []string) headcount {
	c := headcount{named: make([]int, len(names))}
	for slot := range actors.alive() {
		value := actors.value(slot)
		c.alive++
		if _, _, inView := actors.pixel(slot, view); inView {
			c.inView[value%colours]++
		} else {
			c.outOfView++
		}
		if value < uint32(len(names)) && names[value] != "" {
			c.named[value]++
		} else {
			c.unnamed[value%colours].add(tally{1, value, value})
		}
	}
	return c
}
