package primitives

import (
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/internal/bitset"
	"github.com/throng/throng/internal/feed"
)

// reclaims are the actors that the device is to free in the coming frame. The host has freed them
// already, but freeActor needs the device's copy as it was, so no upload may touch that.
type reclaims struct {
	list  []reclaim
	parts []uint32

	preservedActors, preservedParts bitset.Set
}

type reclaim struct {
	slot    uint32
	members span // in the scene's pool, where the device looks for the primitives
	parts   span // a copy of those
}

func (r *reclaims) partsOf(actor reclaim) []uint32 {
	return r.parts[actor.parts.first:][:actor.parts.count]
}

// Reclaim is Despawn for an actor that a pass frees on the device in the coming frame, with
// freeActor. The device must have owned it for a frame. Nothing is uploaded, unless in this
// frame it has gained a primitive, or something new takes its place: then the upload frees it.
func (s *Scene) Reclaim(id ID) error {
	if err := s.guard.take(); err != nil {
		return err
	}
	defer s.guard.release()
	if owner, err := s.Owner(id); err != nil {
		return err
	} else if owner != Device || s.actors.states.dirty.Has(id.slot) || s.isMoving(id.slot) || s.actors.has(id.slot, animated) {
		return fmt.Errorf("%w: to be reclaimed, %v must have been the device's for a frame, with no velocity, and not be animated", ErrWrongOwner, id)
	}
	spans, parts := &s.members.spans, s.members.of(id.slot)
	r := &s.reclaims
	r.list = append(r.list, reclaim{id.slot, spans.get(id.slot), span{uint32(len(r.parts)), uint32(len(parts))}})
	r.parts = append(r.parts, parts...)
	s.leaveGroup(id.slot)
	s.despawn(id)
	for _, part := range parts {
		s.primitives.states.dirty.Remove(part)
	}
	s.actors.states.dirty.Remove(id.slot)
	s.forgetPosition(id.slot)
	if len(parts) > 0 {
		spans.dirty.Remove(id.slot)
	}
	return nil
}

// uploadDisturbedReclaims makes a plain despawn of each whose slot or list of primitives is in use again.
func (s *Scene) uploadDisturbedReclaims() {
	r := &s.reclaims
	r.list = slices.DeleteFunc(r.list, func(actor reclaim) bool {
		disturbed := s.actors.states.dirty.Has(actor.slot)
		for i := range actor.members.count {
			disturbed = disturbed || s.members.slots.dirty.Has(actor.members.first+i)
		}
		if disturbed {
			s.uploadReclaim(actor)
		}
		return disturbed
	})
}

func (s *Scene) uploadReclaim(actor reclaim) {
	if states := &s.actors.states.dirty; !states.Has(actor.slot) {
		states.Add(actor.slot)
		s.queueMove(actor.slot, mgl32.Vec3{})
	}
	for _, part := range s.reclaims.partsOf(actor) {
		s.primitives.states.dirty.Add(part)
		s.members.spans.dirty.Add(actor.slot)
	}
}

// preserveReclaims puts all that freeActor reads in the preserve masks.
func (s *Scene) preserveReclaims(columns []feed.Column) {
	r := &s.reclaims
	if len(r.list) == 0 {
		return
	}
	r.preservedActors.Grow(s.actors.slots())
	r.preservedParts.Grow(s.primitives.slots())
	for _, actor := range r.list {
		s.preserved.Add(actor.slot)
		r.preservedActors.Add(actor.slot)
		for _, part := range r.partsOf(actor) {
			r.preservedParts.Add(part)
		}
	}
	columns[feed.PositionColumn].Preserve = s.preserved.Words()
	columns[feed.StateColumn].Preserve = r.preservedActors.Words()
	columns[feed.MemberSpanColumn].Preserve = r.preservedActors.Words()
	columns[feed.PrimitiveStateColumn].Preserve = r.preservedParts.Words()
}

// unpreserveReclaims undoes preserveReclaims.
func (s *Scene) unpreserveReclaims() {
	r := &s.reclaims
	if len(r.list) == 0 {
		return
	}
	for _, actor := range r.list {
		s.unpreserve(actor.slot)
	}
	r.preservedActors.Clear()
	r.preservedParts.Clear()
}

func (s *Scene) forgetReclaims() {
	s.unpreserveReclaims()
	s.reclaims.list, s.reclaims.parts = s.reclaims.list[:0], s.reclaims.parts[:0]
}
