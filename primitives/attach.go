package primitives

import (
	"errors"
	"fmt"

	"github.com/throng/throng/internal/feed"
	"github.com/throng/throng/internal/precision"
)

// Attach has an actor ride on another. The passenger keeps the values of its position, rotation and scale, which from now on
// are relative to the carrier, for its setters and getters alike. The device works out those in the world.
//
// A passenger may carry others, in chains of up to 64, and a cycle is an error. It cannot be static, nor owned by the
// device. A carrier can be either. Attaching a passenger again moves it to the new carrier.
func (s *Scene) Attach(passenger, carrier ID) error {
	if err := s.guard.take(); err != nil {
		return err
	}
	defer s.guard.release()
	if err := s.checkAttach(passenger, carrier); err != nil {
		return fmt.Errorf("attach %v to %v: %w", passenger, carrier, err)
	}
	g, slot := &s.groups, passenger.slot
	if g.carrierOf(slot) == carrier.slot {
		return nil
	}
	s.flushQueues()
	if !g.passengers.has(slot) {
		g.boarded.add(slot)
		s.preserved.Add(slot)
	}
	s.regroup(slot, carrier.slot)
	if s.isTeleported(carrier.slot) {
		s.noteTeleport(slot)
	}
	return nil
}

func (s *Scene) checkAttach(passenger, carrier ID) error {
	if err := s.checkMovable(passenger); err != nil {
		return err
	}
	if !s.Alive(carrier) {
		return stale(carrier)
	}
	if s.ownedByDevice(passenger.slot) {
		return fmt.Errorf("%w: the device owns the passenger: call TakeFromDevice, with its position on the carrier", ErrWrongOwner)
	}
	g := &s.groups
	for slot := carrier.slot; slot != noSlot; slot = g.carrierOf(slot) {
		if slot == passenger.slot {
			return errCycle
		}
	}
	if depth := g.depthOf(carrier.slot) + g.listRiders(passenger.slot); depth > feed.MaxDepth {
		return fmt.Errorf("the chain would be %d passengers deep, and the limit is %d", depth, feed.MaxDepth)
	}
	return nil
}

var errCycle = errors.New("that would make a cycle")

// Detach leaves a passenger where it is, with its own passengers on it. Its position, rotation and scale become those that it has
// in the world, after all the calls so far. It does nothing to an actor that has no carrier.
//
// If the device owns the carrier, or one further up the chain, only the device knows that place. [Scene.Position] is
// then [ErrWrongOwner] until the position is next set.
func (s *Scene) Detach(passenger ID) error {
	if err := s.guard.take(); err != nil {
		return err
	}
	defer s.guard.release()
	if !s.Alive(passenger) {
		return stale(passenger)
	}
	if s.groups.passengers.has(passenger.slot) {
		s.detach(passenger.slot)
	}
	return nil
}

// Carrier returns the actor that another is attached to, or the zero ID if there is none.
func (s *Scene) Carrier(id ID) (ID, error) {
	if !s.Alive(id) {
		return ID{}, stale(id)
	}
	slot := s.groups.carrierOf(id.slot)
	if slot == noSlot {
		return ID{}, nil
	}
	carrier, _ := s.actors.states.values[slot].Actor(slot)
	return carrier, nil
}

func (s *Scene) detach(slot uint32) {
	s.flushQueues()
	s.release() // so that the dirty set has every position that the device is yet to get
	world := s.sumChain(slot)
	s.regroup(slot, noSlot)
	s.placeAtSum(slot)
	// The device has its own values in these columns, so even an unchanged one is sent.
	if s.rotations.used {
		s.rotations.put(slot, world.packedRotation())
	}
	if s.scales.used {
		s.scales.put(slot, precision.SaturateAll(world.scale))
	}
	s.unpreserve(slot)
}

// leaveGroup comes before an actor is despawned. It leaves the actor's passengers where they are.
func (s *Scene) leaveGroup(slot uint32) {
	g := &s.groups
	if !g.inUse() {
		return
	}
	for g.riders.has(slot) {
		s.detach(g.riders.first[slot])
	}
	if g.passengers.has(slot) {
		s.regroup(slot, noSlot)
		s.rotations.resend(slot) // for the slot's next actor, which may have the same
		s.scales.resend(slot)
	}
	s.placing.adrift.remove(slot)
	s.unpreserve(slot)
}
