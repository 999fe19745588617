package primitives

import (
	"iter"

	"github.com/go-gl/mathgl/mgl32"
)

// Teleport is [Scene.SetPosition], and also resets the actor's history: after the next frame its primitives' previous
// transforms are their current ones, so that they leave no motion vector. So are those of all that ride on it. No [Band] holds it back.
func (s *Scene) Teleport(id ID, position mgl32.Vec3) error {
	if err := s.guard.take(); err != nil {
		return err
	}
	defer s.guard.release()
	if err := s.checkVector("position", id, position); err != nil {
		return err
	}
	s.queueMove(id.slot, position)
	s.noteTeleport(id.slot)
	return nil
}

func (s *Scene) noteTeleport(actor uint32) {
	s.teleported.Grow(s.actors.slots())
	s.groups.listRiders(actor)
	for _, slot := range s.groups.listed {
		s.teleported.Add(slot)
	}
}

// Teleports yields the actors whose history the next frame resets.
func (s *Scene) Teleports() iter.Seq[ID] {
	return func(yield func(ID) bool) {
		for _, slot := range s.teleported.AppendTo(nil) {
			if id, alive := s.actors.states.values[slot].Actor(slot); alive && !yield(id) {
				return
			}
		}
	}
}

// isTeleported allows for the actors that were spawned since the set last grew.
func (s *Scene) isTeleported(actor uint32) bool {
	return int(actor/64) < len(s.teleported.Words()) && s.teleported.Has(actor)
}

func (s *Scene) appendTeleported(slots []uint32) []uint32 {
	s.teleportedSlots = s.teleported.AppendTo(s.teleportedSlots[:0])
	for _, actor := range s.teleportedSlots {
		slots = append(slots, s.members.of(actor)...)
	}
	return slots
}
