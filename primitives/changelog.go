package primitives

import (
	"github.com/throng/throng/internal/bitset"
	"github.com/throng/throng/internal/feed"
)

// A changeLog is the slots that a writer or a batch has changed in one column, on their way to its dirty set. It is kept so
// that the part that must be done in turn is short: a few are claimed one by one, and many are merged 64 at a time.
// Until addTo it only looks at the dirty set's size.
type changeLog struct {
	few   []ID
	marks []uint64 // a bit for each slot; empty while there are few
	slots []uint32 // of those that are marked, for as long as the dirty list could take them
	count int      // of those that are marked

	claimed []uint32 // scratch
}

func (l *changeLog) add(ids []ID, dirty *feed.DirtySet) {
	if len(l.marks) == 0 && len(l.few)+len(ids) <= len(dirty.Words()) {
		l.few = append(l.few, ids...)
		return
	}
	l.mark(ids, dirty)
}

// mark is add, however few they are.
func (l *changeLog) mark(ids []ID, dirty *feed.DirtySet) {
	if len(l.marks) == 0 {
		l.marks = resize(l.marks, len(dirty.Words()))
		clear(l.marks)
		l.markAndList(l.few, dirty)
		l.few = l.few[:0]
	}
	l.markAndList(ids, dirty)
}

func (l *changeLog) markAndList(ids []ID, dirty *feed.DirtySet) {
	l.count += len(ids)
	if l.count <= dirty.ListRoom() {
		l.slots = bitset.MarkAndList(l.marks, pairs(ids), l.slots)
		return
	}
	l.slots = l.slots[:0]
	bitset.Mark(l.marks, pairs(ids))
}

// marksAreDistinct reports whether no slot was marked twice.
func (l *changeLog) marksAreDistinct() bool { return bitset.Count(l.marks) == l.count }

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
	for slot := range bitset.All(l.marks) {
		visit(slot)
	}
	l.reset()
}

func (l *changeLog) reset() {
	l.few, l.marks, l.slots, l.count = l.few[:0], l.marks[:0], l.slots[:0], 0
}
