package primitives

// maxQueued is enough single changes to split across cores, and few enough to stay in the cache.
const maxQueued = 8192

// A queue gathers the calls of a single setter, once they are checked, to be stored as a batch. One
// by one, each would wait for its own cache miss. Whatever reads or writes the column takes them first.
// A nil queue is empty and has no room.
type queue[T any] struct {
	count  uint
	ids    [maxQueued]ID // only the slots are filled in
	values [maxQueued]T
}

func (q *queue[T]) hasRoom() bool { return q != nil && q.count < maxQueued }

// push returns the place for the value. Go would copy an array through the stack.
func (q *queue[T]) push(slot uint32) *T {
	at := q.count % maxQueued
	q.count++
	q.ids[at].slot = slot
	return &q.values[at]
}

// take empties the queue. The batch is valid until the next push.
func (q *queue[T]) take() (ids []ID, values []T) {
	if q != nil && q.count > 0 {
		ids, values, q.count = q.ids[:q.count], q.values[:q.count], 0
	}
	return ids, values
}

// makeRoom allocates a queue on first use, and flushes one that is full.
func makeRoom[T any](q **queue[T], flush func()) {
	if *q == nil {
		*q = new(queue[T])
	} else if !(*q).hasRoom() {
		flush()
	}
}
