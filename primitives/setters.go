package primitives

import (
	"slices"
	"unsafe"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/internal/feed"
	"github.com/throng/throng/internal/triples"
)

// A setter is the batch of a column that sends only the values that differ. Several goroutines may check and store at once, for
// different slots. The loops that store go word by word, as Go would copy arrays through the stack.
type setter[V any] interface {
	// prepare brings the column into use if a value needs that, and reports whether it is in use.
	prepare(values []V) bool
	// check counts the sound elements before the first that is not, and says what is wrong with that.
	check(ids []ID, values []V) (sound int, err error)
	// store returns the IDs whose values it has changed, in the buffer.
	store(ids []ID, values []V, buffer []ID) (changed []ID)
	dirty() *feed.DirtySet
}

type rotationSetter struct{ *Scene }

func isTurn(q mgl32.Quat) bool { return q != mgl32.QuatIdent() }

func (s rotationSetter) prepare(rotations []mgl32.Quat) bool {
	if !s.rotations.used && slices.ContainsFunc(rotations, isTurn) {
		s.rotations.use(&s.actors)
	}
	return s.rotations.used
}

func (s rotationSetter) check(ids []ID, rotations []mgl32.Quat) (int, error) {
	if s.allMovable(ids) && allFinite(rotations) {
		return len(ids), nil
	}
	return firstBad(ids, rotations, s.checkRotation)
}

func (s rotationSetter) store(ids []ID, rotations []mgl32.Quat, changed []ID) []ID {
	return changed[:triples.StoreRotations(triples.Quads(s.rotations.values), triples.Quads(rotations), pairs(ids), pairs(changed))]
}

func (s rotationSetter) dirty() *feed.DirtySet { return &s.rotations.dirty }

type scaleSetter struct{ *Scene }

func (s scaleSetter) prepare(scales []mgl32.Vec3) bool {
	isScaled := func(scale mgl32.Vec3) bool { return scale != mgl32.Vec3{1, 1, 1} }
	if !s.scales.used && slices.ContainsFunc(scales, isScaled) {
		s.scales.use(&s.actors)
	}
	return s.scales.used
}

func (s scaleSetter) check(ids []ID, scales []mgl32.Vec3) (int, error) {
	return s.soundVectors("scale", ids, scales)
}

func (s scaleSetter) store(ids []ID, scales []mgl32.Vec3, changed []ID) []ID {
	c, count := &s.scales, 0
	for i, id := range ids {
		c.prefetch(ids, i)
		v, scale := &c.values[id.slot], &scales[i]
		if v[0] != scale[0] || v[1] != scale[1] || v[2] != scale[2] {
			v[0], v[1], v[2] = scale[0], scale[1], scale[2]
			changed[count] = id
			count++
		}
	}
	return changed[:count]
}

func (s scaleSetter) dirty() *feed.DirtySet { return &s.scales.dirty }

// A localRotationSetter takes primitives' IDs as if they were actors'.
type localRotationSetter struct{ *Scene }

func asIDs(ids []PrimitiveID) []ID {
	return unsafe.Slice((*ID)(unsafe.Pointer(unsafe.SliceData(ids))), len(ids))
}

func (s localRotationSetter) prepare(rotations []mgl32.Quat) bool {
	if !s.locals.used && slices.ContainsFunc(rotations, isTurn) {
		s.locals.use(&s.primitives)
	}
	return s.locals.used
}

func (s localRotationSetter) check(ids []ID, rotations []mgl32.Quat) (int, error) {
	movable := 0
	for movable < len(ids) && s.primitives.holdsWithout(ids[movable].slot, ids[movable].generation, static) {
		movable++
	}
	if movable == len(ids) && allFinite(rotations) {
		return len(ids), nil
	}
	return firstBad(ids, rotations, func(id ID, rotation mgl32.Quat) error {
		return s.checkLocal(PrimitiveID(id), Actor{Rotation: rotation})
	})
}

func (s localRotationSetter) store(ids []ID, rotations []mgl32.Quat, changed []ID) []ID {
	c, count := &s.locals, 0
	for i, id := range ids {
		c.prefetch(ids, i)
		differs := storeRotation(&c.values[id.slot].rotation, &rotations[i])
		if differs || s.preservedParts.Has(id.slot) { // a pass may have turned the device's copy of one that it owns
			changed[count] = id
			count++
		}
	}
	return changed[:count]
}

// storeRotation reports whether it differs.
func storeRotation(v *mgl32.Vec4, q *mgl32.Quat) bool {
	if v[3] == q.W && v[0] == q.V[0] && v[1] == q.V[1] && v[2] == q.V[2] {
		return false
	}
	v[0], v[1], v[2], v[3] = q.V[0], q.V[1], q.V[2], q.W
	return true
}

func (s localRotationSetter) dirty() *feed.DirtySet { return &s.locals.dirty }

func firstBad[V any](ids []ID, values []V, check func(ID, V) error) (int, error) {
	for i, id := range ids {
		if err := check(id, values[i]); err != nil {
			return i, err
		}
	}
	return len(ids), nil
}
