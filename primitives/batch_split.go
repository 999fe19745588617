package primitives

import (
	"sync/atomic"

	"github.com/throng/throng/internal/feed"
	"github.com/throng/throng/internal/parallel"
)

// A splitBatch is a batch of rotations or scales, all or nothing, on the scene's workers. It is checked whole, while the caller
// finds out whether a slot comes twice. If none does, the stores are split too. The scene keeps it, so that no call allocates.
type splitBatch[V any] struct {
	to     setter[V]
	ids    []ID
	values []V
	failed atomic.Bool

	changes  changeLog // for the caller to empty
	maySplit bool      // the stores; after the check, only if the log has every ID and no slot came twice
	buffer   []ID
	changed  [][]ID // by task, in the buffer
}

func (b *splitBatch[V]) set(workers *parallel.Pool, to setter[V], slots int, ids []ID, values []V) error {
	b.to, b.ids, b.values = to, ids, values
	defer func() { b.to, b.ids, b.values = nil, nil, nil }()
	const wordsInARotation = 4
	isInUse := to.prepare(nil) // with no values, it only asks
	tasks := parallel.Split(len(ids)).Tasks()
	b.maySplit = isInUse && parallel.WouldSplit(tasks) && feed.WorthSplitting(wordsInARotation*slots)
	b.failed.Store(false)
	workers.Run((*checkJob[V])(b), 1+tasks, true)
	if b.failed.Load() {
		b.changes.reset()
		sound, err := to.check(ids, values)
		return inBatch(sound, len(ids), err)
	}
	if to.prepare(values) {
		b.buffer, b.changed = resize(b.buffer, len(ids)), resize(b.changed, tasks)
		workers.Run((*storeJob[V])(b), tasks, b.maySplit)
		b.noteChanged()
	}
	return nil
}

type checkJob[V any] splitBatch[V]

func (j *checkJob[V]) Do(task int) {
	if task != slotsTask {
		from, to := parallel.Split(len(j.ids)).Range(task - 1)
		if _, err := j.to.check(j.ids[from:to], j.values[from:to]); err != nil {
			j.failed.Store(true)
		}
	} else if j.maySplit {
		j.changes.mark(j.ids, j.to.dirty())
		j.maySplit = j.changes.marksAreDistinct()
	}
}

type storeJob[V any] splitBatch[V]

func (j *storeJob[V]) Do(task int) {
	from, to := parallel.Split(len(j.ids)).Range(task)
	j.changed[task] = j.to.store(j.ids[from:to], j.values[from:to], j.buffer[from:to])
}

// noteChanged leaves just the slots that changed in the log. If all did, it may have them already.
func (b *splitBatch[V]) noteChanged() {
	count := 0
	for _, changed := range b.changed {
		count += len(changed)
	}
	if b.maySplit && count == len(b.ids) {
		return
	}
	b.changes.reset()
	for _, changed := range b.changed {
		b.changes.add(changed, b.to.dirty())
	}
}

// flush stores what a single setter has queued. That was sound when it came, though an actor may have gone since.
func (b *splitBatch[V]) flush(to setter[V], queued *queue[V]) {
	ids, values := queued.take()
	if len(ids) == 0 || !to.prepare(values) {
		return
	}
	b.buffer = resize(b.buffer, len(ids))
	b.changes.add(to.store(ids, values, b.buffer), to.dirty())
	b.changes.addTo(to.dirty())
}
