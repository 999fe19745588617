package primitives

import (
	"math/bits"

	"github.com/throng/throng/internal/bitset"
	"github.com/throng/throng/internal/feed"
)

// A changeLog is the slots that one writer has changed in one column. It is kept so that the part that must be done in turn is
// short: a few are claimed one by one, and many are merged 64 at a time.
type changeLog struct {
	few   []ID
	marks []uint64 // a bit for each slot, once there are more than such words
	slots []uint32 // of those, for as long as the dirty list could take them
	count int      // of those that are marked

	claimed []uint32 // scratch
}

// add only looks at the dirty set's size.
func (l *changeLog) add(ids []ID, dirty *feed.DirtySet) {
	words := len(dirty.Words())
	if l.count == 0 && len(l.few)+len(ids) <= words {
		l.few = append(l.few, ids...)
		return
	}
	if l.count == 0 {
		l.marks = resize(l.marks, words)
		clear(l.marks)
		l.mark(l.few, dirty)
		l.few = l.few[:0]
	}
	l.mark(ids, dirty)
}

func (l *changeLog) mark(ids []ID, dirty *feed.DirtySet) {
	bitset.Mark(l.marks, pairs(ids))
	l.count += len(ids)
	if l.count > dirty.ListRoom() {
		l.slots = l.slots[:0]
		return
	}
	listed := len(l.slots)
	l.slots = append(l.slots, make([]uint32, len(ids))...)
	copySlots(l.slots[listed:], ids)
}

// addTo empties the log.
func (l *changeLog) addTo(dirty *feed.DirtySet) {
	if l.count > 0 {
		dirty.Merge(l.marks, l.slots)
	} else if len(l.few) > 0 {
		l.claimed = dirty.Claim(pairs(l.few), l.claimed)
		dirty.Commit(l.claimed)
	}
	l.reset()
}

// each empties the log too.
func (l *changeLog) each(visit func(slot uint32)) {
	for _, id := range l.few {
		visit(id.slot)
	}
	for at := 0; l.count > 0 && at < len(l.marks); at++ {
		for word := l.marks[at]; word != 0; word &= word - 1 {
			visit(uint32(64*at + bits.TrailingZeros64(word)))
		}
	}
	l.reset()
}

func (l *changeLog) reset() { l.few, l.slots, l.count = l.few[:0], l.slots[:0], 0 }
