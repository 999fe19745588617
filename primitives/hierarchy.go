package primitives

import (
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/internal/feed"
)

// SetLocalPosition moves a primitive, and so its descendants, relative to its parent or actor.
func (s *Scene) SetLocalPosition(id PrimitiveID, position mgl32.Vec3) error {
	return s.setLocal(id, Actor{Position: position}, func(l local) local { return local{position, l.rotation, l.scale} })
}

// SetLocalRotation is [Scene.SetLocalPosition] for the rotation.
func (s *Scene) SetLocalRotation(id PrimitiveID, rotation mgl32.Quat) error {
	return s.setLocal(id, Actor{Rotation: rotation}, func(l local) local { return local{l.position, packRotation(rotation), l.scale} })
}

// SetLocalRotations is [Scene.SetLocalRotation] for many primitives.
func (s *Scene) SetLocalRotations(ids []PrimitiveID, rotations []mgl32.Quat) error {
	if err := s.guard.take(); err != nil {
		return err
	}
	defer s.guard.release()
	if len(ids) != len(rotations) {
		return mismatch("rotation", len(ids), len(rotations))
	}
	err := s.turns.set(&s.workers, localRotationSetter{s}, s.primitives.slots(), asIDs(ids), rotations)
	s.turns.changes.each(s.noteLocalChange)
	return err
}

// SetLocalScale is [Scene.SetLocalPosition] for the scale. Here zero means zero.
func (s *Scene) SetLocalScale(id PrimitiveID, scale mgl32.Vec3) error {
	return s.setLocal(id, Actor{Scale: scale}, func(l local) local { return local{l.position, l.rotation, scale} })
}

func (s *Scene) setLocal(id PrimitiveID, value Actor, change func(local) local) error {
	if err := s.guard.take(); err != nil {
		return err
	}
	defer s.guard.release()
	if err := s.checkLocal(id, value); err != nil {
		return err
	}
	was := s.locals.get(id.slot)
	is := change(was)
	if is == was && !s.preservedParts.Has(id.slot) { // a pass may have turned the device's copy of one that it owns
		return nil
	}
	s.locals.update(&s.primitives, id.slot, is)
	s.noteLocalChange(id.slot)
	return nil
}

func (s *Scene) checkLocal(id PrimitiveID, value Actor) error {
	if err := s.checkPrimitive(id, value.check()); err != nil {
		return err
	}
	if s.primitives.has(id.slot, static) {
		return immovable(id)
	}
	return nil
}

func (s *Scene) noteLocalChange(slot uint32) {
	s.resendLocal(slot)
	s.markStale(slot)
}

// SetParent hangs a primitive from another of its actor's, or from the actor itself for the zero
// ID. Its local transform stays as it is. A cycle is an error.
func (s *Scene) SetParent(id, parent PrimitiveID) error {
	if err := s.guard.take(); err != nil {
		return err
	}
	defer s.guard.release()
	if !s.hasPrimitive(id) {
		return stale(id)
	}
	if s.primitives.has(id.slot, static) {
		return immovable(id)
	}
	p, height := s.parts.values[id.slot], s.listSubtree(id.slot)
	if s.hasPrimitive(parent) && slices.Contains(s.subtree, parent.slot) {
		return fmt.Errorf("%v cannot be the parent of %v: that would make a cycle", parent, id)
	}
	slot, err := s.checkParent(p.actor, parent, height)
	if err != nil {
		return fmt.Errorf("%v: %w", id, err)
	}
	s.children.leave(p.parent, id.slot)
	s.children.join(slot, id.slot)
	s.parts.update(&s.primitives, id.slot, part{p.actor, p.mesh, slot})
	s.markStale(id.slot)
	return nil
}

// checkParent returns the slot of a parent that can carry so many more levels, or noSlot.
func (s *Scene) checkParent(actor uint32, parent PrimitiveID, height int) (uint32, error) {
	if parent == (PrimitiveID{}) {
		return noSlot, nil
	}
	if !s.hasPrimitive(parent) {
		return 0, stale(parent)
	}
	if owner := s.parts.values[parent.slot].actor; owner != actor {
		return 0, fmt.Errorf("the parent, %v, belongs to actor %d and not to actor %d", parent, owner, actor)
	}
	depth := height
	for slot := parent.slot; slot != noSlot; slot = s.parts.values[slot].parent {
		depth++
	}
	if depth > feed.MaxDepth {
		return 0, fmt.Errorf("under %v the chain would be %d primitives deep, and the limit is %d", parent, depth, feed.MaxDepth)
	}
	return parent.slot, nil
}

// listSubtree lists a primitive and its descendants in s.subtree, and returns how many levels they span.
func (s *Scene) listSubtree(root uint32) (height int) {
	s.subtree, height = s.children.listSubtree(s.subtree, root)
	return height
}

func (s *Scene) markStale(root uint32) {
	if len(s.children.first) == 0 { // no primitive has had a child
		s.stale.Add(root)
		return
	}
	s.listSubtree(root)
	for _, slot := range s.subtree {
		s.stale.Add(slot)
	}
}
