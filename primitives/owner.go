package primitives

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl32"
)

// An Owner is the side that moves an actor.
type Owner uint8

const (
	// Host actors stay where they were last set.
	Host Owner = iota
	// Device actors are advanced by their velocity in every frame, on the device.
	Device
)

// Owner returns who owns an actor's position.
func (s *Scene) Owner(id ID) (Owner, error) {
	if !s.Alive(id) {
		return Host, stale(id)
	}
	if s.ownedByDevice(id.slot) {
		return Device, nil
	}
	return Host, nil
}

// GiveToDevice lets the device move an actor, from where it is. It cannot be a passenger.
func (s *Scene) GiveToDevice(id ID, velocity mgl32.Vec3) error {
	if err := s.guard.take(); err != nil {
		return err
	}
	defer s.guard.release()
	if err := s.checkVector("velocity", id, velocity); err != nil {
		return err
	}
	if s.groups.passengers.has(id.slot) {
		return fmt.Errorf("%w: %v is attached, so its carrier moves it: call Detach first", ErrWrongOwner, id)
	}
	s.giveToDevice(id.slot, velocity)
	return nil
}

// TakeFromDevice returns an actor to the host. It needs a position because the host does not know
// where the device has moved the actor.
func (s *Scene) TakeFromDevice(id ID, position mgl32.Vec3) error {
	if err := s.guard.take(); err != nil {
		return err
	}
	defer s.guard.release()
	if err := s.checkVector("position", id, position); err != nil {
		return err
	}
	s.takeFromDevice(id.slot)
	s.queueMove(id.slot, position)
	return nil
}

// Velocity returns an actor's velocity, which is zero if the host owns it.
func (s *Scene) Velocity(id ID) (mgl32.Vec3, error) {
	if !s.Alive(id) {
		return mgl32.Vec3{}, stale(id)
	}
	return s.velocities.get(id.slot), nil
}

// SetVelocity steers an actor that the device owns, in units a second. The velocity is sent only
// if it changed.
func (s *Scene) SetVelocity(id ID, velocity mgl32.Vec3) error {
	return s.SetVelocities([]ID{id}, []mgl32.Vec3{velocity})
}

// SetVelocities is [Scene.SetVelocity] for many actors.
func (s *Scene) SetVelocities(ids []ID, velocities []mgl32.Vec3) error {
	if err := s.guard.take(); err != nil {
		return err
	}
	defer s.guard.release()
	if err := s.checkVectors("velocity", ids, velocities); err != nil {
		return err
	}
	for i, id := range ids {
		if !s.ownedByDevice(id.slot) {
			return inBatch(i, len(ids), fmt.Errorf("%w: the host owns %v, so it has no velocity: call GiveToDevice", ErrWrongOwner, id))
		}
	}
	for i, id := range ids {
		s.storeVelocity(id.slot, velocities[i])
	}
	return nil
}

func (s *Scene) ownedByDevice(slot uint32) bool { return s.actors.has(slot, deviceOwned) }

func (s *Scene) giveToDevice(slot uint32, velocity mgl32.Vec3) {
	if !s.ownedByDevice(slot) {
		s.actors.states.put(slot, s.actors.states.values[slot]|deviceOwned)
		s.preserved.Add(slot)
		s.onDeviceCount++
		s.noteOwnerOfRoot(slot)
		for _, part := range s.members.of(slot) {
			s.preservedParts.Add(part)
		}
	}
	s.storeVelocity(slot, velocity)
}

func (s *Scene) takeFromDevice(slot uint32) {
	if !s.ownedByDevice(slot) {
		return
	}
	s.actors.states.put(slot, s.actors.states.values[slot]&^deviceOwned)
	s.unpreserve(slot)
	s.onDeviceCount--
	s.noteOwnerOfRoot(slot)
	for _, part := range s.members.of(slot) {
		s.preservedParts.Remove(part)
		s.resendLocal(part)
	}
	s.storeVelocity(slot, mgl32.Vec3{})
}

// storeVelocity is the only writer of velocities, so the movers are exactly the actors that have one.
func (s *Scene) storeVelocity(slot uint32, velocity mgl32.Vec3) {
	was := s.isMoving(slot)
	s.velocities.update(&s.actors, slot, velocity)
	if is := s.isMoving(slot); is && !was {
		s.movers.add(slot)
	} else if was && !is {
		s.movers.remove(slot)
	}
}

func (s *Scene) isMoving(slot uint32) bool { return s.velocities.get(slot) != mgl32.Vec3{} }
