package primitives

import (
	"unsafe"

	"github.com/throng/throng/internal/feed"
	"github.com/throng/throng/internal/pages"
	"github.com/throng/throng/internal/triples"
)

// A column holds one value for each slot of a table, with a dirty set. T is a
// whole number of 32-bit words, at most 64 bytes, with no pointers.
type column[T comparable] struct {
	values []T
	blank  T    // what a slot holds until it is set
	used   bool // until then the column takes no memory, here or on the device
	dirty  feed.DirtySet
	room   int  // slots that are reserved
	fresh  bool // it came into use in this frame
}

// anyColumn is what tables and the feed need of a column, whatever it holds.
type anyColumn interface {
	grow(slots int)
	reserve(slots int)
	reset(t *table, slot uint32)
	describe(into *feed.Column)
	forgetChanges()
}

func (c *column[T]) grow(slots int) {
	if !c.used {
		return
	}
	var zero T
	c.dirty.Grow(slots)
	if c.room > cap(c.values) {
		c.values = pages.WithRoom(c.values, c.room)
	}
	for slot := len(c.values); slot < slots; slot++ {
		if slot == cap(c.values) {
			c.values = pages.Double(c.values)
		}
		c.values = append(c.values, c.blank)
		if c.blank != zero { // the device starts from zeros
			c.dirty.Add(uint32(slot))
		}
	}
}

func (c *column[T]) reserve(slots int) {
	c.room = max(c.room, slots)
	c.grow(len(c.values))
}

func (c *column[T]) get(slot uint32) T {
	if !c.used {
		return c.blank
	}
	return c.values[slot]
}

// put stores a value and always sends it.
func (c *column[T]) put(slot uint32, value T) {
	c.values[slot] = value
	c.dirty.Add(slot)
}

// update stores a value only if it differs, and brings the column into use if need be.
func (c *column[T]) update(t *table, slot uint32, value T) {
	if c.get(slot) == value {
		return
	}
	c.use(t)
	c.put(slot, value)
}

// resend is for a slot whose value the device may have changed.
func (c *column[T]) resend(slot uint32) {
	if c.used {
		c.dirty.Add(slot)
	}
}

func (c *column[T]) use(t *table) {
	if !c.used {
		c.used, c.fresh = true, true
		c.grow(t.slots())
	}
}

// prefetch is for each step of a loop over IDs. Once in a block it prefetches the next elements.
func (c *column[T]) prefetch(ids []ID, at int) {
	const block = 16
	if at%block == 0 && at+2*block <= len(ids) {
		triples.Prefetch(c.values, pairs(ids[at+block:at+2*block]))
	}
}

func (c *column[T]) reset(t *table, slot uint32) { c.update(t, slot, c.blank) }

func (c *column[T]) describe(into *feed.Column) {
	into.Width, into.Slots = int(unsafe.Sizeof(c.blank)/4), len(c.values)
	into.Words = unsafe.Slice((*uint32)(unsafe.Pointer(unsafe.SliceData(c.values))), into.Width*len(c.values))
	into.Dirty = &c.dirty
	if c.used {
		into.Room = c.room
	}
}

func (c *column[T]) forgetChanges() {
	c.dirty.Clear()
	c.fresh = false
}
