package primitives

import (
	"fmt"
	"unsafe"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/internal/generations"
)

func pairs(ids []ID) [][2]uint32 {
	return unsafe.Slice((*[2]uint32)(unsafe.Pointer(unsafe.SliceData(ids))), len(ids))
}

// allMovable goes by a bit for each slot where it can, as those stay in the cache.
func (s *Scene) allMovable(ids []ID) bool {
	if !s.movable.MostlyFirst() {
		return s.lookUpAll(pairs(ids))
	}
	later, sound := s.checkLater(ids)
	return sound && later+s.movable.CountFirst(pairs(ids)) == len(ids) // a good later ID is not counted again
}

// checkLater counts and checks the IDs that are past generation 1.
func (s *Scene) checkLater(ids []ID) (count int, sound bool) {
	var buffer [512][2]uint32
	for rest := pairs(ids); len(rest) > 0; {
		var later [][2]uint32
		later, rest = generations.Later(buffer[:], rest)
		count += len(later)
		if !s.lookUpAll(later) {
			return count, false
		}
	}
	return count, true
}

func (s *Scene) lookUpAll(ids [][2]uint32) bool {
	for _, id := range ids[s.movable.Leading(ids):] {
		if !s.movable.Admits(id[0], id[1]) && !s.actors.holdsWithout(id[0], id[1], static) {
			return false
		}
	}
	return true
}

func (s *Scene) checkMovable(id ID) error {
	if !s.Alive(id) {
		return stale(id)
	}
	if s.actors.has(id.slot, static) {
		return immovable(id)
	}
	return nil
}

func immovable[T ID | PrimitiveID](id T) error {
	return fmt.Errorf("%v is %w, so it cannot move: spawn the actor as Movable", id, ErrStatic)
}

func (s *Scene) checkVector(field string, id ID, value mgl32.Vec3) error {
	if err := s.checkMovable(id); err != nil {
		return err
	}
	if !finite(&value) {
		return fmt.Errorf("%v: %w", id, notFinite(field, value))
	}
	return nil
}

// checkVectors runs before a batch stores anything, so that a bad batch changes nothing.
func (s *Scene) checkVectors(field string, ids []ID, values []mgl32.Vec3) error {
	if len(ids) != len(values) {
		return mismatch(field, len(ids), len(values))
	}
	sound, err := s.soundVectors(field, ids, values)
	return inBatch(sound, len(ids), err)
}

// soundVectors counts the elements before the first that is bad, and says what is wrong with that.
func (s *Scene) soundVectors(field string, ids []ID, values []mgl32.Vec3) (int, error) {
	if s.allMovable(ids) && allFinite(values) {
		return len(ids), nil
	}
	return firstBad(ids, values, func(id ID, value mgl32.Vec3) error { return s.checkVector(field, id, value) })
}

func mismatch(field string, ids, values int) error {
	return fmt.Errorf("the batch has %d IDs but %d %s values", ids, values, field)
}

func inBatch(index, size int, err error) error {
	if size == 1 || err == nil {
		return err
	}
	return fmt.Errorf("index %d of the batch: %w", index, err)
}
