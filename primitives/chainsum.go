package primitives

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/throng/throng/internal/precision"
)

// A chainSum is where a passenger is in the world: the sum of the positions along its chain, each through its carrier's axes.
// The host adds up those that it knows, and leaves a term for each of the others.
type chainSum struct {
	known mgl64.Vec3
	terms []term
	guess mgl64.Vec3 // the whole sum, had the device moved nothing
	chain []uint32   // scratch
}

// A term is a position that only the device knows, through a matrix.
type term struct {
	actor    uint32
	relative bool // it is saved among the passengers', and not in the position column
	axes     mgl64.Mat3
}

func (c *chainSum) add(added term) {
	at := slices.IndexFunc(c.terms, func(t term) bool { return t.actor == added.actor && t.relative == added.relative })
	if at < 0 {
		c.terms = append(c.terms, added)
	} else {
		c.terms[at].axes = c.terms[at].axes.Add(added.axes)
	}
}

// sumChain works out a passenger's sum, and returns its pose in the world. The queues must be empty.
func (s *Scene) sumChain(passenger uint32) pose {
	sum := &s.placing.sum
	*sum = chainSum{terms: sum.terms[:0], chain: sum.chain[:0]}
	root := passenger
	for ; s.groups.passengers.has(root); root = s.groups.carrierOf(root) {
		sum.chain = append(sum.chain, root)
	}
	s.addToSum(root, mgl64.Ident3())
	world := s.poseOf(root)
	for _, actor := range slices.Backward(sum.chain) {
		s.addToSum(actor, world.axes())
		world = world.carry(s.poseOf(actor))
	}
	return world
}

func (s *Scene) addToSum(actor uint32, axes mgl64.Mat3) {
	sum, last := &s.placing.sum, axes.Mul3x1(precision.Widen(s.lastKnown(actor)))
	sum.guess = sum.guess.Add(last)
	switch placed := s.placing.pins[actor]; {
	case placed.isSet:
		sum.known = sum.known.Add(axes.Mul3x1(precision.Widen(placed.offset)))
		for _, t := range s.placing.termsOf(placed) {
			sum.add(term{t.actor, t.relative, axes.Mul3(t.axes)})
		}
	case s.knowsExactly(actor):
		sum.known = sum.known.Add(last)
	default:
		sum.add(term{actor, s.isSaved(actor), axes})
	}
}

// knowsExactly reports whether the host's copy has an actor's position, before the coming frame moves it.
func (s *Scene) knowsExactly(actor uint32) bool {
	c := &s.positions
	if !c.knows(actor) || isUnknown(&c.values[actor]) {
		return false
	}
	return !s.ownedByDevice(actor) || c.dirty.Has(actor) || s.feed == nil
}

// lastKnown is the position that a new pipeline would give an actor.
func (s *Scene) lastKnown(actor uint32) mgl32.Vec3 {
	switch c := &s.positions; {
	case c.sink != nil:
		return mgl32.Vec3{}
	case isUnknown(&c.values[actor]):
		return s.placing.guesses[actor]
	default:
		return c.values[actor]
	}
}
