package primitives

import (
	"errors"
	"sync"
	"sync/atomic"
)

// ErrConcurrentWrite says that another goroutine was changing the scene, or stepping its pipeline. The call has changed nothing.
var ErrConcurrentWrite = errors.New("another goroutine is changing or stepping the scene: write from one at a time, or through writers")

// A writeGuard lets in one change at a time, or any number of [Writer]s. The single setters' common case only looks at it, as taking
// it would cost more than they do. So two of those that meet may lose a value, but nothing hangs or goes out of bounds.
type writeGuard struct {
	state atomic.Int32

	door    sync.Mutex // writers hold it while they come in, and for what they must do in turn
	pending []*Writer  // those whose changes the dirty sets lack
}

// The guard's states. Each writer that is at work adds one to the last.
const (
	free = iota
	taken
	written // by writers, since it was last taken
)

// take first brings the writers' changes into the dirty sets.
func (g *writeGuard) take() error {
	if g.state.CompareAndSwap(free, taken) {
		return nil
	}
	if !g.state.CompareAndSwap(written, taken) {
		return ErrConcurrentWrite
	}
	for i, w := range g.pending {
		w.handOver()
		g.pending[i] = nil
	}
	g.pending = g.pending[:0]
	return nil
}

func (g *writeGuard) release() { g.state.Store(free) }

func (g *writeGuard) isFree() bool { return g.state.Load() == free }

// admit needs the door. The first writer has the scene to itself for a moment, to store what the single setters have queued.
func (g *writeGuard) admit(w *Writer) error {
	if g.state.CompareAndSwap(free, taken) {
		w.scene.flushQueues()
		g.state.Store(written)
	}
	for {
		state := g.state.Load()
		if state < written {
			return ErrConcurrentWrite
		}
		if g.state.CompareAndSwap(state, state+1) {
			break
		}
	}
	if !w.isPending {
		w.isPending, g.pending = true, append(g.pending, w)
	}
	return nil
}

func (g *writeGuard) dismiss() { g.state.Add(-1) }

// settle is for what has the scene to itself without taking the guard.
func (g *writeGuard) settle() {
	if g.take() == nil {
		g.release()
	}
}
