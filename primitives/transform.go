package primitives

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl32"
)

// Rotation returns an actor's rotation.
func (s *Scene) Rotation(id ID) (mgl32.Quat, error) {
	if !s.Alive(id) {
		return mgl32.Quat{}, stale(id)
	}
	if queued := s.queuedRotations.find(id.slot); queued != nil {
		return *queued, nil
	}
	return s.rotations.get(id.slot).Quat(), nil
}

// SetRotation turns an actor. The quaternion need not have unit length, and zero is no rotation.
func (s *Scene) SetRotation(id ID, rotation mgl32.Quat) error {
	w, x, y, z := rotation.W, rotation.V[0], rotation.V[1], rotation.V[2]
	if zeroIfFinite(w+x+y+z) != 0 || !s.guard.isFree() || !s.queuedRotations.hasRoom() || !s.movable.Admits(id.slot, id.generation) {
		return s.checkAndQueueRotation(id, rotation)
	}
	to := s.queuedRotations.push(id.slot)
	to.W, to.V[0], to.V[1], to.V[2] = w, x, y, z
	return nil
}

func (s *Scene) checkAndQueueRotation(id ID, rotation mgl32.Quat) error {
	if err := s.guard.take(); err != nil {
		return err
	}
	defer s.guard.release()
	if err := s.checkRotation(id, rotation); err != nil {
		return err
	}
	makeRoom(&s.queuedRotations, s.flushRotations)
	*s.queuedRotations.push(id.slot) = rotation
	return nil
}

// SetRotations is [Scene.SetRotation] for many actors.
func (s *Scene) SetRotations(ids []ID, rotations []mgl32.Quat) error {
	if err := s.guard.take(); err != nil {
		return err
	}
	defer s.guard.release()
	if len(ids) != len(rotations) {
		return mismatch("rotation", len(ids), len(rotations))
	}
	s.flushRotations()
	err := s.turns.set(&s.workers, rotationSetter{s}, s.actors.slots(), ids, rotations)
	s.turns.changes.addTo(&s.rotations.dirty)
	return err
}

func (s *Scene) checkRotation(id ID, rotation mgl32.Quat) error {
	if err := s.checkMovable(id); err != nil || finiteRotation(rotation) {
		return err
	}
	return fmt.Errorf("%v: %w", id, notFinite("rotation", rotation))
}

func (s *Scene) flushRotations() { s.turns.flush(rotationSetter{s}, s.queuedRotations) }

func packRotation(q mgl32.Quat) mgl32.Vec4 { return q.V.Vec4(q.W) }

// Scale returns an actor's scale.
func (s *Scene) Scale(id ID) (mgl32.Vec3, error) {
	if !s.Alive(id) {
		return mgl32.Vec3{}, stale(id)
	}
	if queued := s.queuedScales.find(id.slot); queued != nil {
		return *queued, nil
	}
	return s.scales.get(id.slot), nil
}

// SetScale scales an actor. Here zero means zero.
func (s *Scene) SetScale(id ID, scale mgl32.Vec3) error {
	x, y, z := scale[0], scale[1], scale[2]
	if zeroIfFinite(x+y+z) != 0 || !s.guard.isFree() || !s.queuedScales.hasRoom() || !s.movable.Admits(id.slot, id.generation) {
		return s.checkAndQueueScale(id, scale)
	}
	to := s.queuedScales.push(id.slot)
	to[0], to[1], to[2] = x, y, z
	return nil
}

func (s *Scene) checkAndQueueScale(id ID, scale mgl32.Vec3) error {
	if err := s.guard.take(); err != nil {
		return err
	}
	defer s.guard.release()
	if err := s.checkVector("scale", id, scale); err != nil {
		return err
	}
	makeRoom(&s.queuedScales, s.flushScales)
	*s.queuedScales.push(id.slot) = scale
	return nil
}

// SetScales is [Scene.SetScale] for many actors.
func (s *Scene) SetScales(ids []ID, scales []mgl32.Vec3) error {
	if err := s.guard.take(); err != nil {
		return err
	}
	defer s.guard.release()
	if len(ids) != len(scales) {
		return mismatch("scale", len(ids), len(scales))
	}
	s.flushScales()
	err := s.resizes.set(&s.workers, scaleSetter{s}, s.actors.slots(), ids, scales)
	s.resizes.changes.addTo(&s.scales.dirty)
	return err
}

func (s *Scene) flushScales() { s.resizes.flush(scaleSetter{s}, s.queuedScales) }
