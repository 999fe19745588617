package feed

import "github.com/throng/throng/internal/bitset"

// listedPerWord ends the dirty list at an eighth of the slots. From there on most cache lines of a
// column hold a change, and it is faster to walk them in order.
const listedPerWord = 8

// A DirtySet is the slots of a column that changed. While they are few they are also kept as a dirty
// list, in the order that they came, which spares every scan of the bits.
type DirtySet struct {
	set      bitset.Set // while there is a list, its summary lacks what batches added
	count    int
	list     []uint32
	unlisted bool

	sorted   []uint32
	isSorted bool
}

// Grow makes room for the slots below n.
func (d *DirtySet) Grow(n int) { d.set.Grow(n) }

// Has reports whether a slot changed.
func (d *DirtySet) Has(slot uint32) bool { return d.set.Has(slot) }

// Len is how many did.
func (d *DirtySet) Len() int { return d.count }

// Words is as [bitset.Set.Words].
func (d *DirtySet) Words() []uint64 { return d.set.Words() }

// Cursor is as [bitset.Set.Cursor], for when there is no dirty list.
func (d *DirtySet) Cursor(first, end int) bitset.Cursor { return d.set.Cursor(first, end) }

// Add notes a change.
func (d *DirtySet) Add(slot uint32) {
	if d.set.Has(slot) {
		return
	}
	if d.set.Add(slot); d.note(1) {
		d.list = append(d.list, slot)
	}
}

// Claim is Add for the slot that starts each ID, and is safe for IDs that are not checked yet. It
// returns the slots that are new, in the buffer. Commit or Abort must come next.
func (d *DirtySet) Claim(ids [][2]uint32, buffer []uint32) []uint32 { return d.set.AddAll(ids, buffer) }

// Commit keeps what Claim added.
func (d *DirtySet) Commit(claimed []uint32) {
	switch {
	case d.note(len(claimed)):
		d.list = append(d.list, claimed...)
	case d.count >= len(d.set.Words()):
		d.set.SummarizeAll()
	default:
		d.set.Summarize(claimed)
	}
}

// Abort takes back what Claim added.
func (d *DirtySet) Abort(claimed []uint32) {
	for _, slot := range claimed {
		d.set.Remove(slot)
	}
}

// ListRoom is the most that the dirty list holds.
func (d *DirtySet) ListRoom() int { return listedPerWord * len(d.set.Words()) }

// CanList reports whether the dirty list has room for so many more.
func (d *DirtySet) CanList(more int) bool {
	return !d.unlisted && d.count+more <= d.ListRoom()
}

// Merge is as [bitset.Set.Merge]. The dirty list goes on if it is given the slots and all are new.
func (d *DirtySet) Merge(words []uint64, slots []uint32) (added int) {
	if added = d.set.Merge(words); added != len(slots) {
		d.list, d.unlisted = d.list[:0], true
	}
	if d.note(added) {
		d.list = append(d.list, slots...)
	}
	return added
}

// note counts new slots, and reports whether the list has room for them.
func (d *DirtySet) note(added int) bool {
	if !d.CanList(added) {
		d.dropList()
	}
	d.count, d.isSorted = d.count+added, false
	return !d.unlisted
}

func (d *DirtySet) dropList() {
	d.set.Summarize(d.list)
	d.list, d.unlisted = d.list[:0], true
}

// Remove forgets a change.
func (d *DirtySet) Remove(slot uint32) {
	if d.set.Has(slot) {
		d.dropList()
		d.set.Remove(slot)
		d.count, d.isSorted = d.count-1, false
	}
}

// Clear forgets them all.
func (d *DirtySet) Clear() {
	if d.unlisted {
		d.set.Clear()
	} else if d.count > 0 {
		d.set.ClearListed(d.list)
	}
	d.list, d.count, d.unlisted, d.isSorted = d.list[:0], 0, false, false
}

// Listed returns the dirty list, if there is one.
func (d *DirtySet) Listed() ([]uint32, bool) { return d.list, !d.unlisted }

// Sorted has the slots in ascending order. They stay as they are until the next call.
func (d *DirtySet) Sorted() []uint32 {
	if d.count == 0 {
		return nil
	}
	if !d.isSorted {
		d.set.Summarize(d.list)
		d.sorted, d.isSorted = d.set.AppendTo(d.sorted[:0]), true
	}
	return d.sorted
}
