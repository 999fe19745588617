package primitives

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/internal/feed"
	"github.com/throng/throng/internal/precision"
)

// placing has the device finish a [chainSum], in the coming frame, straight after the upload.
//
// The positions that the sum needs must last until then, and its result must give way to a later move. So those actors are
// pinned: their moves stay out of the upload, and the device makes them along with the sums.
type placing struct {
	sum    chainSum
	pinned slotSet
	pins   map[uint32]pin // by actor slot
	terms  []term

	// The actors that were placed so, and have not been moved since, are adrift. The host's copy has a NaN
	// for each, which any setter replaces with no further ado.
	adrift  slotSet
	guesses []mgl32.Vec3 // by actor slot, for a new pipeline

	ids       []ID // scratch, like positions
	positions []mgl32.Vec3
}

type pin struct {
	inSink bool // a move has gone there already, so the slot stays dirty
	isSet  bool // it has a new position, which is the offset and the terms
	offset mgl32.Vec3
	terms  span
}

var unknown = mgl32.Vec3{float32(math.NaN())}

func isUnknown(position *mgl32.Vec3) bool { return !finite(position) }

func (p *placing) termsOf(placed pin) []term {
	return p.terms[placed.terms.first:][:placed.terms.count]
}

// placeAtSum gives an actor the position that sumChain last worked out.
func (s *Scene) placeAtSum(actor uint32) {
	p, c := &s.placing, &s.positions
	switch {
	case len(p.sum.terms) == 0:
		s.queueMove(actor, precision.SaturateAll(p.sum.known))
		return
	case s.feed == nil: // some went with the last pipeline, and so this one is lost too
		c.dirty.Remove(actor)
		return
	case c.sink == nil:
		c.dirty.Remove(actor)
		p.guesses = extend(p.guesses, actor, mgl32.Vec3{})
		c.values[actor], p.guesses[actor] = unknown, precision.SaturateAll(p.sum.guess)
		p.adrift.add(actor)
	}
	for _, t := range p.sum.terms {
		if !t.relative {
			s.pin(t.actor)
		}
	}
	s.pin(actor)
	p.pins[actor] = pin{p.pins[actor].inSink, true, precision.SaturateAll(p.sum.known), span{uint32(len(p.terms)), uint32(len(p.sum.terms))}}
	p.terms = append(p.terms, p.sum.terms...)
}

func (s *Scene) pin(actor uint32) {
	p := &s.placing
	if p.pinned.has(actor) {
		return
	}
	if p.pins == nil {
		p.pins = map[uint32]pin{}
	}
	p.pinned.add(actor)
	p.pins[actor] = pin{inSink: s.positions.dirty.Has(actor)}
	s.preserved.Add(actor)
}

// divertPinned takes the pinned actors' moves out of a batch whose slots are in the dirty set, and returns the rest.
func (s *Scene) divertPinned(ids []ID, positions []mgl32.Vec3) ([]ID, []mgl32.Vec3) {
	p, c := &s.placing, &s.positions
	p.ids, p.positions = p.ids[:0], p.positions[:0]
	for i, id := range ids {
		if !p.pinned.has(id.slot) {
			p.ids, p.positions = append(p.ids, id), append(p.positions, positions[i])
			continue
		}
		inSink := p.pins[id.slot].inSink
		p.pins[id.slot] = pin{inSink: inSink, isSet: true, offset: positions[i]}
		if !inSink {
			c.dirty.Remove(id.slot)
		}
		if c.sink == nil {
			c.values[id.slot] = positions[i]
			p.adrift.remove(id.slot)
		}
	}
	return p.ids, p.positions
}

// list gives the frame its placements.
func (p *placing) list(into *feed.Attachments) {
	for _, actor := range p.pinned.sorted() {
		placed := p.pins[actor]
		if !placed.isSet {
			continue
		}
		into.Actors = append(into.Actors, actor)
		into.Placements = append(into.Placements, feed.Placement{Offset: placed.offset, FirstTerm: uint32(len(into.Terms)), Terms: placed.terms.count})
		for _, t := range p.termsOf(placed) {
			into.Terms = append(into.Terms, t.pack())
		}
	}
}

func (t *term) pack() feed.Term {
	packed := feed.Term{Actor: t.actor}
	if t.relative {
		packed.Relative = 1
	}
	for i, entry := range t.axes {
		packed.Axes[i] = precision.Saturate(entry)
	}
	return packed
}

func (s *Scene) unpinAll() {
	p := &s.placing
	pinned := p.pinned.sorted()
	p.pinned.clear()
	for _, actor := range pinned {
		delete(p.pins, actor)
		s.unpreserve(actor)
	}
	p.terms = p.terms[:0]
}

// noteMovedAdrift notices the actors that are adrift no more, as they have been moved.
func (s *Scene) noteMovedAdrift() {
	adrift := &s.placing.adrift
	if adrift.count == 0 {
		return
	}
	for _, actor := range s.positions.dirty.Sorted() {
		if adrift.has(actor) {
			adrift.remove(actor)
			s.unpreserve(actor)
		}
	}
}

// settleForGuesses comes when a pipeline goes, and with it all that only its device knew.
func (s *Scene) settleForGuesses() {
	p := &s.placing
	for _, actor := range p.adrift.sorted() {
		s.positions.values[actor] = s.lastKnown(actor)
		p.adrift.remove(actor)
		s.unpreserve(actor)
	}
	s.unpinAll()
}
