package primitives

import (
	"sync/atomic"

	"github.com/throng/throng/internal/bitset"
	"github.com/throng/throng/internal/parallel"
)

// A splitBatch is a batch of rotations or scales, all or nothing, on the scene's workers. It is checked whole, while the caller
// finds out whether a slot comes twice. If none does, the stores are split too. The scene keeps it, so that no call allocates.
type splitBatch[V any] struct {
	to     setter[V]
	ids    []ID
	values []V
	failed atomic.Bool

	marks    []uint64
	distinct bool
	buffer   []ID
	changed  [][]ID // by task, in the buffer
	claimed  []uint32
}

// set leaves the slots that changed for the caller to commit.
func (b *splitBatch[V]) set(workers *parallel.Pool, to setter[V], slots int, ids []ID, values []V) error {
	b.to, b.ids, b.values = to, ids, values
	defer func() { b.to, b.ids, b.values = nil, nil, nil }()
	tasks := parallel.Split(len(ids)).Tasks()
	b.changed, b.distinct = b.changed[:0], false
	b.marks = b.marks[:0]
	if parallel.WouldSplit(tasks) {
		b.marks = resize(b.marks, (slots+63)/64)
	}
	b.failed.Store(false)
	workers.Run((*checkJob[V])(b), 1+tasks, true)
	if b.failed.Load() {
		sound, err := to.check(ids, values)
		return inBatch(sound, len(ids), err)
	}
	if to.prepare(values) {
		b.buffer, b.changed = resize(b.buffer, len(ids)), resize(b.changed, tasks)
		workers.Run((*storeJob[V])(b), tasks, b.distinct && slots > cachedSlots)
	}
	return nil
}

// cachedSlots stay in one core's cache. Other cores that wrote to them at random would only take its lines away.
const cachedSlots = 1 << 15

type checkJob[V any] splitBatch[V]

func (j *checkJob[V]) Do(task int) {
	if task == slotsTask {
		clear(j.marks)
		j.distinct = len(j.marks) > 0 && bitset.Mark(j.marks, pairs(j.ids)) && bitset.Count(j.marks) == len(j.ids)
		return
	}
	from, to := parallel.Split(len(j.ids)).Range(task - 1)
	if _, err := j.to.check(j.ids[from:to], j.values[from:to]); err != nil {
		j.failed.Store(true)
	}
}

type storeJob[V any] splitBatch[V]

func (j *storeJob[V]) Do(task int) {
	from, to := parallel.Split(len(j.ids)).Range(task)
	j.changed[task] = j.to.store(j.ids[from:to], j.values[from:to], j.buffer[from:to])
}

// commit puts the slots that changed in the dirty set. If all did, their marks serve.
func (b *splitBatch[V]) commit(to setter[V]) {
	dirty, count := to.dirty(), 0
	for _, changed := range b.changed {
		count += len(changed)
	}
	if b.distinct && count == len(b.buffer) && count > len(b.marks) {
		b.claimed = b.claimed[:0]
		if dirty.CanList(count) {
			b.claimed = resize(b.claimed, count)
			copySlots(b.claimed, b.buffer)
		}
		dirty.Merge(b.marks, b.claimed)
		return
	}
	for _, changed := range b.changed {
		b.claimed = dirty.Claim(pairs(changed), b.claimed)
		dirty.Commit(b.claimed)
	}
}

// flush stores what a single setter has queued. That was sound when it came, though an actor may have gone since.
func (b *splitBatch[V]) flush(to setter[V], queued *queue[V]) {
	ids, values := queued.take()
	if len(ids) == 0 || !to.prepare(values) {
		return
	}
	b.buffer = resize(b.buffer, len(ids))
	b.changed, b.distinct = append(b.changed[:0], to.store(ids, values, b.buffer)), false
	b.commit(to)
}
