package primitives

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/internal/feed"
	"github.com/throng/throng/internal/triples"
)

// A positionColumn can do without its values. While it has a sink, the moves go there.
type positionColumn struct {
	column[mgl32.Vec3]
	slots int
	queue *queue[mgl32.Vec3]

	sink feed.Sink
	lost bool // the sink has gone, so only the positions that have changed since are known
}

func (c *positionColumn) grow(slots int) {
	c.slots = slots
	if c.sink == nil {
		c.column.grow(slots)
	} else {
		c.dirty.Grow(slots)
	}
}

func (c *positionColumn) reserve(slots int) {
	c.room = max(c.room, slots)
	c.grow(c.slots)
}

func (c *positionColumn) describe(into *feed.Column) {
	c.column.describe(into)
	into.Slots = c.slots
}

func (c *positionColumn) writeThrough(sink feed.Sink) { c.sink, c.values = sink, nil }

// endWriteThrough leaves the column empty. The queue is newer than anything that the sink had, so it stays.
func (c *positionColumn) endWriteThrough() {
	if c.sink != nil {
		c.sink, c.lost, c.values = nil, true, make([]mgl32.Vec3, c.slots)
		c.dirty.Clear()
	}
}

// knows reports whether the values hold a slot's position.
func (c *positionColumn) knows(slot uint32) bool {
	return c.sink == nil && (!c.lost || c.dirty.Has(slot))
}

// Position returns where an actor is, and for a passenger, where on its carrier. If the device owns it, only the device
// knows: that is [ErrWrongOwner], and the position has to be read back. So it must under [ErrNoHostCopy].
func (s *Scene) Position(id ID) (mgl32.Vec3, error) {
	if !s.Alive(id) {
		return mgl32.Vec3{}, stale(id)
	}
	if s.ownedByDevice(id.slot) {
		return mgl32.Vec3{}, fmt.Errorf("%w: the device owns the position of %v: read it back", ErrWrongOwner, id)
	}
	if queued := s.positions.queue.find(id.slot); queued != nil && s.positions.sink == nil {
		return *queued, nil
	}
	if !s.positions.knows(id.slot) {
		return mgl32.Vec3{}, fmt.Errorf("the scene has %w of the position of %v: read it back, or keep your own", ErrNoHostCopy, id)
	}
	if isUnknown(&s.positions.values[id.slot]) {
		return mgl32.Vec3{}, fmt.Errorf("%w: %v was detached where only the device knows: read its position back, or set it", ErrWrongOwner, id)
	}
	return s.positions.values[id.slot], nil
}

// SetPosition moves an actor. One that the device owns keeps its owner, and goes on from there. To leave no
// motion vector, use [Scene.Teleport].
func (s *Scene) SetPosition(id ID, position mgl32.Vec3) error {
	// The common case makes no call. A sum that overflows only leads to the exact check.
	x, y, z := position[0], position[1], position[2]
	if zeroIfFinite(x+y+z) == 0 && s.guard.isFree() && s.positions.queue.hasRoom() && s.movable.Admits(id.slot, id.generation) {
		to := s.positions.queue.push(id.slot)
		to[0], to[1], to[2] = x, y, z
		return nil
	}
	return s.checkAndQueue(id, mgl32.Vec3{x, y, z})
}

func (s *Scene) checkAndQueue(id ID, position mgl32.Vec3) error {
	if err := s.guard.take(); err != nil {
		return err
	}
	defer s.guard.release()
	err := s.checkVector("position", id, position)
	if err == nil {
		s.queueMove(id.slot, position)
	}
	return err
}

// SetPositions is [Scene.SetPosition] for many actors, and faster. If an ID comes twice, its
// last position holds.
func (s *Scene) SetPositions(ids []ID, positions []mgl32.Vec3) error {
	if err := s.guard.take(); err != nil {
		return err
	}
	defer s.guard.release()
	if len(ids) != len(positions) {
		return mismatch("position", len(ids), len(positions))
	}
	if len(ids) == 0 {
		return nil
	}
	s.flushMoves()
	repeats, sound := s.batch.admit(s, ids, positions)
	if !sound {
		return s.checkVectors("position", ids, positions)
	}
	s.storeMoves(ids, positions, repeats)
	return nil
}

// openToWriters returns the memory that they may all store into at once, or nil if they must take turns.
func (s *Scene) openToWriters() []triples.Triple {
	c := &s.positions
	switch {
	case s.placing.pinned.count > 0, c.sink != nil && s.groups.passengers.count > 0: // storeMoves must see them
		return nil
	case c.sink != nil:
		return c.sink.InPlace(c.slots)
	case c.lost: // the dirty set says which are known
		return nil
	}
	return triples.Of(c.values)
}

// queueMove takes a slot and a position that have been checked.
func (s *Scene) queueMove(slot uint32, position mgl32.Vec3) {
	makeRoom(&s.positions.queue, s.flushMoves)
	*s.positions.queue.push(slot) = position
}

func (s *Scene) flushQueues() {
	s.flushMoves()
	s.flushRotations()
	s.flushScales()
}

func (s *Scene) flushMoves() {
	ids, positions := s.positions.queue.take()
	if len(ids) == 0 {
		return
	}
	repeats := s.batch.admitChecked(s, ids)
	s.storeMoves(ids, positions, repeats)
}

// storeMoves ends a batch whose slots are in the dirty set by now.
func (s *Scene) storeMoves(ids []ID, positions []mgl32.Vec3, repeats repeats) {
	if s.placing.pinned.count > 0 {
		ids, positions = s.divertPinned(ids, positions)
	}
	c, moves := &s.positions, &s.batch.moves
	*moves = feed.Moves{IDs: pairs(ids), Positions: triples.Of(positions), First: repeats == noRepeats, Distinct: repeats != withinBatch}
	if c.sink != nil {
		moves.Relative = s.groups.hasPassenger(ids)
		c.sink.Write(moves, c.slots)
	} else {
		moves.Store(&s.workers, triples.Of(c.values))
	}
	*moves = feed.Moves{}
}

// forgetPosition zeroes a slot's, as freeActor does on the device, and sends nothing.
func (s *Scene) forgetPosition(slot uint32) {
	if c := &s.positions; c.sink == nil {
		s.flushMoves()
		c.values[slot] = mgl32.Vec3{}
		c.dirty.Remove(slot)
	}
}
