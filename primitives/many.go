package primitives

import (
	"fmt"
	"slices"

	"github.com/throng/throng/internal/bitset"
)

// SpawnAll is [Scene.Spawn] for many actors, all or none. It appends their IDs to a list, which may be nil.
func (s *Scene) SpawnAll(list []ID, actors []Actor) ([]ID, error) {
	if err := s.guard.take(); err != nil {
		return list, err
	}
	defer s.guard.release()
	for i := range actors {
		if err := actors[i].check(); err != nil {
			return list, fmt.Errorf("spawn: %w", inBatch(i, len(actors), err))
		}
	}
	if err := s.actors.checkRoom(len(actors)); err != nil {
		return list, err
	}
	list = slices.Grow(list, len(actors))
	for i := range actors {
		list = append(list, s.spawn(&actors[i]))
	}
	return list, nil
}

// DespawnAll is [Scene.Despawn] for many actors, all or none. An ID that comes twice is stale the second time.
func (s *Scene) DespawnAll(ids []ID) error {
	if err := s.guard.take(); err != nil {
		return err
	}
	defer s.guard.release()
	s.named.Grow(s.actors.slots())
	defer s.named.Clear()
	for i, id := range ids {
		if err := s.checkNamedOnce(id, &s.named); err != nil {
			return inBatch(i, len(ids), err)
		}
	}
	for _, id := range ids {
		s.despawnFromHost(id)
	}
	return nil
}

func (s *Scene) checkNamedOnce(id ID, named *bitset.Set) error {
	if !s.Alive(id) {
		return stale(id)
	}
	if named.Has(id.slot) {
		return fmt.Errorf("%w: %v comes twice", ErrStaleID, id)
	}
	named.Add(id.slot)
	return nil
}
