package primitives

import (
	"iter"
	"math/bits"
)

// A denseList is the indexes of some actors with no gaps, so that a kernel can visit just those.
type denseList struct {
	slots column[uint32] // the first count are in use
	count int
	at    []uint32 // by actor slot
}

func (r *denseList) add(slot uint32) {
	r.slots.used = true
	r.slots.grow(r.count + 1)
	r.at = extend(r.at, slot, 0)
	r.at[slot] = uint32(r.count)
	r.slots.put(uint32(r.count), slot)
	r.count++
}

// remove fills the gap with the last one.
func (r *denseList) remove(slot uint32) {
	r.count--
	if last := r.slots.values[r.count]; last != slot {
		r.at[last] = r.at[slot]
		r.slots.put(r.at[slot], last)
	}
}

// extend makes a list long enough to have the index.
func extend[T any](list []T, index uint32, blank T) []T {
	for len(list) <= int(index) {
		list = append(list, blank)
	}
	return list
}

// A span is a run of a pool's elements.
type span struct{ first, count uint32 }

// A pool is a column that is handed out in blocks. Their sizes are powers of two, so a freed block
// suits the next span of about its size.
type pool[T comparable] struct {
	column[T]
	free [32][]uint32 // by the power
}

func power(count uint32) int { return bits.Len32(count - 1) }

func (p *pool[T]) take(count uint32) (first uint32) {
	free, size := &p.free[power(count)], 1<<power(count)
	if last := len(*free) - 1; last >= 0 {
		first, *free = (*free)[last], (*free)[:last]
		return first
	}
	first, p.used = uint32(len(p.values)), true
	p.grow(len(p.values) + size)
	return first
}

// freeBlock frees the block that take allocated for that count.
func (p *pool[T]) freeBlock(first, count uint32) {
	if count > 0 {
		p.free[power(count)] = append(p.free[power(count)], first)
	}
}

func (p *pool[T]) slice(s span) []T { return p.values[s.first : s.first+s.count] }

// members lists each actor's primitives side by side, so that the device can find them.
type members struct {
	spans column[span] // by actor slot
	slots pool[uint32]
	room  []uint32 // by actor slot: the size of its block
	at    []uint32 // by primitive slot: its place in the span
}

func (m *members) of(actor uint32) []uint32 { return m.slots.slice(m.spans.get(actor)) }

func (m *members) join(actors *table, actor, part uint32) {
	m.room, m.at = extend(m.room, actor, 0), extend(m.at, part, 0)
	s := m.spans.get(actor)
	if room := m.room[actor]; s.count == room {
		m.room[actor] = max(2*room, 1)
		first := m.slots.take(m.room[actor])
		for i, member := range m.slots.slice(s) {
			m.slots.put(first+uint32(i), member)
		}
		m.slots.freeBlock(s.first, room)
		s.first = first
	}
	m.at[part] = s.count
	m.slots.put(s.first+s.count, part)
	m.spans.update(actors, actor, span{s.first, s.count + 1})
}

func (m *members) leave(actors *table, actor, part uint32) {
	s := m.spans.get(actor)
	s.count--
	if last := m.slots.values[s.first+s.count]; last != part {
		m.at[last] = m.at[part]
		m.slots.put(s.first+m.at[part], last)
	}
	m.spans.update(actors, actor, s)
}

func (m *members) freeSpan(actors *table, actor uint32) {
	if int(actor) < len(m.room) {
		m.slots.freeBlock(m.spans.get(actor).first, m.room[actor])
		m.room[actor] = 0
		m.spans.reset(actors, actor)
	}
}

const noSlot = ^uint32(0)

// childLinks are a linked list of each primitive's children, or of each carrier's passengers. They stay on the host.
type childLinks struct {
	first    []uint32   // by the parent's slot, up to the last that has had a child
	siblings []siblings // by the child's
}

type siblings struct{ previous, next uint32 }

func (f *childLinks) of(parent uint32) iter.Seq[uint32] {
	return func(yield func(uint32) bool) {
		if int(parent) >= len(f.first) {
			return
		}
		for child := f.first[parent]; child != noSlot && yield(child); {
			child = f.siblings[child].next
		}
	}
}

func (f *childLinks) has(parent uint32) bool {
	return int(parent) < len(f.first) && f.first[parent] != noSlot
}

// listSubtree lists a slot and its descendants in the list's memory, level by level, and counts the levels.
func (f *childLinks) listSubtree(list []uint32, root uint32) (_ []uint32, height int) {
	list = append(list[:0], root)
	for done := 0; done < len(list); height++ {
		for level := len(list); done < level; done++ {
			for child := range f.of(list[done]) {
				list = append(list, child)
			}
		}
	}
	return list, height
}

// join and leave do nothing for a parent that is noSlot.
func (f *childLinks) join(parent, child uint32) {
	if parent == noSlot {
		return
	}
	f.first, f.siblings = extend(f.first, parent, noSlot), extend(f.siblings, child, siblings{})
	next := f.first[parent]
	f.first[parent], f.siblings[child] = child, siblings{noSlot, next}
	if next != noSlot {
		f.siblings[next].previous = child
	}
}

func (f *childLinks) leave(parent, child uint32) {
	if parent == noSlot {
		return
	}
	around := f.siblings[child]
	if around.previous == noSlot {
		f.first[parent] = around.next
	} else {
		f.siblings[around.previous].next = around.next
	}
	if around.next != noSlot {
		f.siblings[around.next].previous = around.previous
	}
}
