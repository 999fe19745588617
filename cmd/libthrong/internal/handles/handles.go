// Package handles gives C a number for each Go object. No number is issued twice, in any table, so a handle that
// is closed or of another kind is an error and never reaches some other object.
package handles

import (
	"errors"
	"fmt"
	"maps"
	"sync"
	"sync/atomic"
)

// ErrNotOpen is a handle that names nothing.
var ErrNotOpen = errors.New("not open")

// None is the handle of nothing.
const None = 0

var lastIssued atomic.Uint64

// A Table has the open objects of one kind. Any number of threads may use it.
type Table[T any] struct {
	Kind string // for messages

	mutex   sync.RWMutex
	entries map[uint64]entry[T]
}

type entry[T any] struct {
	object T
	owner  uint64
}

// Add returns a new handle. The owner is the handle that it closes with, or [None].
func (t *Table[T]) Add(object T, owner uint64) uint64 {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	if t.entries == nil {
		t.entries = map[uint64]entry[T]{}
	}
	handle := lastIssued.Add(1)
	t.entries[handle] = entry[T]{object, owner}
	return handle
}

// Get returns a handle's object.
func (t *Table[T]) Get(handle uint64) (object T, err error) {
	t.mutex.RLock()
	found, isOpen := t.entries[handle]
	t.mutex.RUnlock()
	switch {
	case isOpen:
		return found.object, nil
	case handle == None:
		return object, fmt.Errorf("the %s handle is zero, and so %w", t.Kind, ErrNotOpen)
	}
	return object, fmt.Errorf("the %s handle %d is %w: it has been closed, or never was one", t.Kind, handle, ErrNotOpen)
}

// Remove closes a handle.
func (t *Table[T]) Remove(handle uint64) {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	delete(t.entries, handle)
}

// RemoveOwnedBy closes the handles that were added with an owner.
func (t *Table[T]) RemoveOwnedBy(owner uint64) {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	maps.DeleteFunc(t.entries, func(_ uint64, e entry[T]) bool { return e.owner == owner })
}
