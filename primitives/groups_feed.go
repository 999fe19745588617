package primitives

import "github.com/throng/throng/internal/feed"

// mustPreserve reports whether the device has a position that no upload may replace, unless it is dirty.
func (s *Scene) mustPreserve(slot uint32) bool {
	return s.ownedByDevice(slot) || s.groups.passengers.has(slot) || s.placing.adrift.has(slot) || s.placing.pinned.has(slot)
}

// unpreserve comes when one reason to preserve a slot has gone.
func (s *Scene) unpreserve(slot uint32) {
	if !s.mustPreserve(slot) {
		s.preserved.Remove(slot)
	}
}

// deviceKnowsMore reports whether some position in the world is known only there.
func (s *Scene) deviceKnowsMore() bool {
	return s.onDeviceCount+s.groups.passengers.count+s.placing.adrift.count+s.placing.pinned.count > 0
}

// listAttachments comes once the bands have held back what is not due.
func (s *Scene) listAttachments(c *feed.Changes) {
	g, into := &s.groups, &c.Attachments
	*into = feed.Attachments{
		Passengers: g.passengers.count, Depth: g.longestChain(), DeviceRoots: g.deviceRoots.count > 0, Turned: g.regrouped.count > 0,
		Actors: into.Actors[:0], Placements: into.Placements[:0], Terms: into.Terms[:0],
	}
	s.placing.list(into)
	for _, slot := range g.regrouped.sorted() {
		if g.passengers.has(slot) {
			g.noteUnresolved(slot)
		}
	}
	if g.passengers.count > 0 {
		for i, index := range feed.TransformColumns {
			into.DirtyRoots[i] = s.noteDirtyRiders(into, index, c.Columns[index].Dirty)
			c.Columns[index].Preserve = s.preserved.Words()
		}
	}
	if g.boarded.count == g.passengers.count { // each is listed by itself, as when a pipeline starts
		clear(into.DirtyRoots[:])
	}
	s.listUnresolved(into)
}

func (g *groups) longestChain() (depth int) {
	for depth < feed.MaxDepth && g.atDepth[depth+1] > 0 {
		depth++
	}
	return depth
}

// noteUnresolved takes a passenger that has changed. The device finds its riders only through their root.
func (g *groups) noteUnresolved(passenger uint32) {
	g.unresolved.add(passenger)
	if g.riders.has(passenger) {
		g.unresolved.add(g.rootOf(passenger))
	}
}

// noteDirtyRiders goes through a column's changes, and reports whether a root is among them.
func (s *Scene) noteDirtyRiders(into *feed.Attachments, column int, dirty *feed.DirtySet) (hasRoot bool) {
	g := &s.groups
	for _, slot := range dirty.Sorted() {
		seats := g.spans.values[slot]
		if seats.count == 0 {
			continue
		}
		into.Carried += int(seats.count)
		into.Turned = into.Turned || column != feed.PositionColumn
		if !g.passengers.has(slot) {
			hasRoot = true
			continue
		}
		g.noteUnresolved(slot)
		s.refreshSeat(slot, column)
	}
	return hasRoot
}

func (s *Scene) refreshSeat(passenger uint32, column int) {
	g := &s.groups
	at, changed := g.spans.values[passenger].first, *g.seatOf(passenger)
	switch column {
	case feed.RotationColumn:
		changed.rotation = s.rotations.values[passenger]
	case feed.ScaleColumn:
		changed.scale = s.scales.values[passenger]
	}
	g.seats.update(nil, at, changed)
}

// listUnresolved adds the second and the third part of the list of actors, after those that are placed.
func (s *Scene) listUnresolved(into *feed.Attachments) {
	g := &s.groups
	for _, slot := range into.Actors {
		if g.passengers.has(slot) {
			g.noteUnresolved(slot)
		}
	}
	for _, slot := range into.Actors {
		g.unresolved.remove(slot)
	}
	rest := g.listed[:0]
	for _, slot := range g.unresolved.sorted() {
		if g.passengers.has(slot) && !s.isSaved(slot) {
			into.Actors = append(into.Actors, slot)
		} else {
			rest = append(rest, slot)
		}
	}
	into.Positioned, into.Actors, g.listed = len(into.Actors), append(into.Actors, rest...), rest
	g.unresolved.clear()
}

// isSaved reports whether the device has a passenger's relative position from an earlier frame, and gets no other.
func (s *Scene) isSaved(actor uint32) bool {
	g := &s.groups
	return g.passengers.has(actor) && !g.boarded.has(actor) && !s.positions.dirty.Has(actor)
}

// mayBeCarried reports whether the coming frame may move an actor along with others, as far as the host can tell.
func (s *Scene) mayBeCarried(actor uint32) bool {
	g := &s.groups
	for slot := actor; slot != noSlot; slot = g.carrierOf(slot) {
		changes := slot != actor && (s.ownTransformChanges(slot) || s.ownedByDevice(slot))
		if changes || g.regrouped.has(slot) || s.placing.pinned.has(slot) {
			return true
		}
	}
	return false
}

// boardAll is for a new pipeline, whose first upload has every passenger's relative position.
func (g *groups) boardAll() {
	for _, slot := range g.passengers.sorted() {
		g.boarded.add(slot)
		g.regrouped.add(slot)
	}
}

func (s *Scene) forgetAttachmentChanges() {
	s.groups.boarded.clear()
	s.groups.regrouped.clear()
	s.unpinAll()
}
