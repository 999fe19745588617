package compute

import (
	"iter"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/primitives"
)

// A Snapshot is the actors' positions as the device held them after a frame. The zero value is
// ready to be filled, and filling one again reuses its memory.
type Snapshot struct {
	ready, awaited bool
	frames         int
	positions      []mgl32.Vec3
	states         []primitives.State
}

// Ready reports whether the last read into the snapshot has arrived. Until then, the other methods
// show the read before it.
func (s *Snapshot) Ready() bool { return s.ready }

// Frames is how many frames the pipeline had run.
func (s *Snapshot) Frames() int { return s.frames }

// Position returns where an actor was, or false if it was not alive.
func (s *Snapshot) Position(id primitives.ID) (mgl32.Vec3, bool) {
	if slot := id.Slot(); int(slot) < len(s.states) {
		if there, alive := s.states[slot].Actor(slot); alive && there == id {
			return s.positions[slot], true
		}
	}
	return mgl32.Vec3{}, false
}

// All yields the live actors and their positions, by slot.
func (s *Snapshot) All() iter.Seq2[primitives.ID, mgl32.Vec3] {
	return func(yield func(primitives.ID, mgl32.Vec3) bool) {
		for slot, state := range s.states {
			if id, alive := state.Actor(uint32(slot)); alive && !yield(id, s.positions[slot]) {
				return
			}
		}
	}
}
