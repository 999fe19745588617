package primitives

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/internal/bitset"
	"github.com/throng/throng/internal/feed"
)

// A seat is what the device needs of a passenger, but for its position, which the host may not know.
type seat struct {
	actor, carrier uint32
	depth          uint32 // 1 on a root
	rotation       mgl32.Vec4
	scale          mgl32.Vec3
}

// groups says who rides on whom. A root is a carrier that has no carrier. The seats of all that ride on one, at any depth,
// lie side by side, so that the device finds them when it moves. None of this takes memory before the first [Scene.Attach].
type groups struct {
	spans  column[span] // by actor slot: a root's seats, or a passenger's own
	seats  pool[seat]
	room   []uint32 // by a root's slot: the size of its block
	riders childLinks

	passengers  slotSet
	deviceRoots slotSet // those that the device owns
	atDepth     [feed.MaxDepth + 1]int

	// Since the feed last took the changes:
	boarded   slotSet // the passengers that have become such
	regrouped slotSet // those that have gained or lost a carrier, and its root

	listed     []uint32 // scratch, like the rest
	moving     []seat
	unresolved slotSet
}

func (g *groups) inUse() bool { return g.spans.used }

func (g *groups) hasPassenger(ids []ID) bool {
	return g.passengers.count > 0 && bitset.CountAmong(g.passengers.bits.Words(), pairs(ids)) > 0
}

func (g *groups) seatOf(passenger uint32) *seat {
	return &g.seats.values[g.spans.values[passenger].first]
}

// carrierOf is noSlot for an actor that has none.
func (g *groups) carrierOf(actor uint32) uint32 {
	if !g.passengers.has(actor) {
		return noSlot
	}
	return g.seatOf(actor).carrier
}

func (g *groups) depthOf(actor uint32) int {
	if !g.passengers.has(actor) {
		return 0
	}
	return int(g.seatOf(actor).depth)
}

// rootOf is the actor itself if it has no carrier.
func (g *groups) rootOf(actor uint32) uint32 {
	for g.passengers.has(actor) {
		actor = g.seatOf(actor).carrier
	}
	return actor
}

// listRiders lists an actor and all that ride on it, each after its carrier, and returns how many levels they span.
func (g *groups) listRiders(actor uint32) (height int) {
	g.listed, height = g.riders.listSubtree(g.listed, actor)
	return height
}

// regroup moves an actor, with all that ride on it, onto a carrier, or for noSlot off its own.
func (s *Scene) regroup(actor, carrier uint32) {
	g := &s.groups
	g.spans.use(&s.actors)
	from, to := g.rootOf(actor), actor
	g.riders.leave(g.carrierOf(actor), actor)
	g.riders.join(carrier, actor)
	g.moving = g.moving[:0]
	if carrier != noSlot {
		to = g.rootOf(carrier)
		g.moving = append(g.moving, seat{actor: actor, carrier: carrier, rotation: s.rotations.get(actor), scale: s.scales.get(actor)})
	}
	g.listRiders(actor)
	for _, rider := range g.listed[1:] {
		g.moving = append(g.moving, *g.seatOf(rider))
	}
	for _, rider := range g.listed {
		if g.passengers.has(rider) {
			g.unseat(from, rider)
		}
	}
	for _, moved := range g.moving {
		g.seat(to, moved)
	}
	if carrier == noSlot {
		g.boarded.remove(actor)
	}
	for _, slot := range [...]uint32{actor, from, to} {
		g.regrouped.add(slot)
		s.noteOwnerOfRoot(slot)
	}
}

// noteOwnerOfRoot comes when an actor may have gained or lost its group, or changed its owner.
func (s *Scene) noteOwnerOfRoot(actor uint32) {
	if g := &s.groups; s.ownedByDevice(actor) && g.spans.get(actor).count > 0 {
		g.deviceRoots.add(actor)
	} else {
		g.deviceRoots.remove(actor)
	}
}

func (g *groups) seat(root uint32, added seat) {
	g.room = extend(g.room, root, 0)
	block := g.spans.values[root]
	if room := g.room[root]; block.count == room {
		g.room[root] = max(2*room, 1)
		first := g.seats.take(g.room[root])
		for i, moved := range g.seats.slice(block) {
			g.putSeat(first+uint32(i), moved)
		}
		g.seats.freeBlock(block.first, room)
		block.first = first
	}
	added.depth = uint32(g.depthOf(added.carrier) + 1)
	g.putSeat(block.first+block.count, added)
	g.spans.put(root, span{block.first, block.count + 1})
	g.passengers.add(added.actor)
	g.atDepth[added.depth]++
}

// unseat fills the gap with the group's last seat.
func (g *groups) unseat(root, passenger uint32) {
	g.atDepth[g.depthOf(passenger)]--
	g.passengers.remove(passenger)
	block := g.spans.values[root]
	block.count--
	if last := g.seats.values[block.first+block.count]; last.actor != passenger {
		g.putSeat(g.spans.values[passenger].first, last)
	}
	if block.count == 0 {
		g.seats.freeBlock(block.first, g.room[root])
		block, g.room[root] = span{}, 0
	}
	g.spans.put(passenger, span{})
	g.spans.put(root, block)
}

func (g *groups) putSeat(at uint32, value seat) {
	g.seats.put(at, value)
	g.spans.put(value.actor, span{at, 1})
}
