package primitives

import (
	"fmt"

	"github.com/throng/throng/internal/feed"
)

// maxSlots keeps every slot, and the count of them, within a shader's int.
const maxSlots = 1<<31 - 1

// A table hands out the slots of one kind of thing, and keeps its columns the same length.
type table struct {
	states  column[State]
	columns []anyColumn // the states among them
	fields  []anyColumn // users' own, among the columns
	free    []uint32
	reused  feed.DirtySet // since the feed last took the changes
	live    int
	room    int // slots that are reserved
}

func (t *table) init(columns ...anyColumn) {
	t.states.used = true
	t.columns = append([]anyColumn{&t.states}, columns...)
}

func (t *table) slots() int { return len(t.states.values) }

// holds reports whether a slot is in use by that generation.
func (t *table) holds(slot, generation uint32) bool { return t.holdsWithout(slot, generation, 0) }

func (t *table) holdsWithout(slot, generation uint32, flags State) bool {
	states := t.states.values
	return int(slot) < len(states) && states[slot]&(identity|flags) == State(generation)<<flagBits|alive
}

func (t *table) has(slot uint32, flags State) bool { return t.states.values[slot]&flags != 0 }

func (t *table) checkRoom(more int) error {
	if more > len(t.free)+maxSlots-t.slots() {
		return fmt.Errorf("the scene is full: it holds at most %d slots", maxSlots)
	}
	return nil
}

// acquire takes the slot that was freed last, or else a new one. There must be room.
func (t *table) acquire(flags State) (slot, generation uint32) {
	if last := len(t.free) - 1; last >= 0 {
		slot, t.free = t.free[last], t.free[:last]
		t.reused.Grow(t.slots())
		t.reused.Add(slot)
	} else {
		slot = uint32(t.slots())
		for _, c := range t.columns {
			c.grow(int(slot) + 1)
		}
	}
	generation = t.states.values[slot].generation() + 1
	t.states.put(slot, State(generation)<<flagBits|alive|flags)
	for _, field := range t.fields {
		field.reset(t, slot)
	}
	t.live++
	return slot, generation
}

func (t *table) release(slot uint32) {
	generation := t.states.values[slot].generation()
	t.states.put(slot, State(generation)<<flagBits)
	t.live--
	// A slot that has run out of generations is retired, so that no ID is ever issued twice.
	if generation < lastGeneration {
		t.free = append(t.free, slot)
	}
}
