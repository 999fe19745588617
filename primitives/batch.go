package primitives

import (
	"slices"
	"sync/atomic"

	"github.com/go-gl/mathgl/mgl32"
	"golang.org/x/sys/cpu"

	"github.com/throng/throng/internal/bitset"
	"github.com/throng/throng/internal/feed"
	"github.com/throng/throng/internal/parallel"
)

// A batch checks the moves of one SetPositions, and puts their slots in the dirty set. Only one core
// can do the second, so the caller does it while the workers check. It is kept, so that no call allocates.
//
// A sparse batch claims its slots one by one, and gives them back if it is bad. A dense one, with more
// IDs than the scene has words of bits, marks them in scratch bits. Those are then checked and merged
// 64 at a time, so only the IDs past generation 1 need a look of their own.
type batch struct {
	scene     *Scene
	ids       []ID
	positions []mgl32.Vec3
	dense     bool
	slots     []uint32 // if it is dense, the workers copy those of the IDs here; may be nil

	_     cpu.CacheLinePad // the rest is written while workers read the above
	bad   atomic.Bool
	later atomic.Int64 // IDs past generation 1, if it is dense

	claimed     []uint32
	marks       []uint64
	marked      int
	markedLater int // of those slots, the ones that no ID of generation 1 can move

	moves feed.Moves
}

// repeats says whether a batch moves any actor twice.
type repeats int

const (
	noRepeats   repeats = iota
	withinFrame         // only with an earlier call
	withinBatch         // or it is not known
)

// claim changes nothing unless the batch is sound.
func (b *batch) claim(s *Scene, ids []ID, positions []mgl32.Vec3) (_ repeats, sound bool) {
	dirty := &s.positions.dirty
	b.scene, b.ids, b.positions, b.slots = s, ids, positions, nil
	b.dense = len(ids) > len(dirty.Words()) && s.movable.MostlyFirst()
	if b.dense && s.positions.sink == nil && dirty.CanList(len(ids)) { // a sink needs no dirty list
		b.claimed = slices.Grow(b.claimed[:0], len(ids))[:len(ids)]
		b.slots = b.claimed
	}
	b.bad.Store(false)
	b.later.Store(0)
	s.workers.Run(b, 1+parallel.Split(len(ids)).Tasks(), true)
	b.ids, b.positions = nil, nil

	switch bad := b.bad.Load(); {
	case bad && !b.dense:
		dirty.Abort(b.claimed)
		return 0, false
	case bad:
		return 0, false
	case b.dense:
		return b.merge(ids, dirty)
	}
	return b.commit(ids, dirty), true
}

// Do notes the slots in task 0, and checks some moves in each other.
func (b *batch) Do(task int) {
	var sound bool
	if task == 0 {
		sound = b.noteSlots()
	} else {
		sound = b.check(parallel.Split(len(b.ids)).Range(task - 1))
	}
	if !sound {
		b.bad.Store(true)
	}
}

func (b *batch) noteSlots() (sound bool) {
	dirty := &b.scene.positions.dirty
	if !b.dense {
		b.claimed = dirty.Claim(pairs(b.ids), b.claimed)
		return true
	}
	sound = b.mark(b.ids, len(dirty.Words()))
	b.marked, b.markedLater = b.scene.movable.Tally(b.marks)
	return sound
}

func (b *batch) mark(ids []ID, words int) bool {
	b.marks = slices.Grow(b.marks[:0], words)[:words]
	clear(b.marks)
	return bitset.Mark(b.marks, pairs(ids))
}

func (b *batch) check(from, to int) bool {
	ids := b.ids[from:to]
	if !allFinite(b.positions[from:to]) {
		return false
	}
	if !b.dense {
		return b.scene.allMovable(ids)
	}
	if b.slots != nil {
		for i, slots := 0, b.slots[from:to]; i < len(slots); i++ {
			slots[i] = ids[i].slot
		}
	}
	later, sound := b.scene.checkLater(ids)
	b.later.Add(int64(later))
	return sound
}

// commit ends a sparse batch.
func (b *batch) commit(ids []ID, dirty *feed.DirtySet) repeats {
	dirty.Commit(b.claimed)
	if len(b.claimed) == len(ids) {
		return noRepeats
	}
	if words := len(dirty.Words()); len(ids) > words && b.mark(ids, words) && bitset.Count(b.marks) == len(ids) {
		return withinFrame
	}
	return withinBatch
}

// merge ends a dense batch. Each ID past generation 1 has been found good, so its slot is among
// markedLater. If no slot comes twice and those are all, the IDs of generation 1 are good too.
func (b *batch) merge(ids []ID, dirty *feed.DirtySet) (_ repeats, sound bool) {
	distinct := b.marked == len(ids)
	if (!distinct || b.markedLater != int(b.later.Load())) && !b.scene.allMovable(ids) {
		return 0, false
	}
	switch added := dirty.Merge(b.marks, b.slots); {
	case added == len(ids):
		return noRepeats, true
	case distinct:
		return withinFrame, true
	}
	return withinBatch, true
}
