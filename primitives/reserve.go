package primitives

import (
	"fmt"

	"github.com/throng/throng/internal/memory"
	"github.com/throng/throng/internal/pages"
)

// Reserve makes room for so many actors and primitives in all, here and with the next Step on the device. Until the scene
// outgrows that, no frame pays for growth. A column that comes into use later starts with that room. It never takes any away.
func (s *Scene) Reserve(actors, primitives int) error {
	if err := s.guard.take(); err != nil {
		return err
	}
	defer s.guard.release()
	if min(actors, primitives) < 0 || max(actors, primitives) > maxSlots {
		return fmt.Errorf("cannot reserve %d actors and %d primitives: each is from 0 to %d", actors, primitives, maxSlots)
	}
	const bytesForAnActor, bytesForAPrimitive = 72, 100 // with every column in use
	more := memory.Times(max(actors-s.actors.room, 0), bytesForAnActor) + memory.Times(max(primitives-s.primitives.room, 0), bytesForAPrimitive)
	for _, limit := range memory.Limits() {
		if more > limit.Room {
			return fmt.Errorf("cannot reserve %d actors and %d primitives: they may take %s, and %s leaves %s", actors, primitives, memory.Format(more), limit.Name, memory.Format(limit.Room))
		}
	}
	s.init()
	s.actors.reserve(actors)
	s.movable.Reserve(actors)
	s.primitives.reserve(primitives)
	s.members.reserve(actors, primitives)
	return nil
}

func (t *table) reserve(slots int) {
	t.room = max(t.room, slots)
	for _, c := range t.columns {
		c.reserve(t.room)
	}
}

// reserve allows for blocks that are only half full.
func (m *members) reserve(actors, primitives int) {
	if primitives > 0 {
		m.slots.reserve(2 * primitives)
		m.room, m.at = withRoom(m.room, actors), withRoom(m.at, primitives)
	}
}

func withRoom[T any](list []T, room int) []T {
	if room <= cap(list) {
		return list
	}
	return pages.WithRoom(list, room)
}
