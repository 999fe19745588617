package rules

import "github.com/throng/throng/internal/terrain"

// A crowd is what the neighbours that touch a unit do to it.
type crowd struct {
	push Vec

	slide           Vec   // takes out of its direction what goes into those ahead
	deepest, second int32 // how far the two worst of those hold it up

	// The cosines of the turns to either side that would clear all who stand in its way. They are One if there are none.
	cosLeft, cosRight int32

	jostled bool // by a unit on the move
	joined  bool // to those who have arrived at its goal, or stand idle there
}

// A contact is with one neighbour.
type contact struct {
	normal   Vec   // away from it
	excess   int32 // the overlap beyond what is allowed
	depth    int32 // the share of what is allowed, up to One
	friendly bool
}

func contactWith(away Vec, reach int32, friendly bool) contact {
	distance := root(away.dot(away))
	return contact{
		normal:   away.Scale(One, distance),
		excess:   max(reach-distance-reach>>overlapShift, 0),
		depth:    min((reach-distance)*One<<overlapShift/reach, One),
		friendly: friendly,
	}
}

// sidestep adds to a contact's normal a share of the way across a heading.
func (w *World) sidestep(normal, heading Vec, share int32) Vec {
	across := heading.left().Scale(w.sideOf(normal, heading)*headingScale, 1)
	return normal.Add(across.Scale(share, One))
}

// standAmong lets a unit that stands give way to one on the move, by their areas if that is the smaller.
func (w *World) standAmong(c *crowd, u *Unit, t *Type, other *neighbour, touch contact) {
	switch {
	case other.stance == OnTheMove && !u.Flags.Has(Firing):
		ratio := min(other.radius*One/t.Radius, One)
		shove := touch.excess * (ratio * ratio / One) / One
		c.push = c.push.Add(w.sidestep(touch.normal, other.heading, One/2).Scale(shove, 2*One))
		c.jostled = c.jostled || touch.excess > 0
	case other.stance != OnTheMove && !w.isCalm(u):
		c.push = c.push.Add(touch.normal.Scale(touch.excess, 4*One))
	}
}

// queueBehind has a unit slide along one neighbour in its way, and wait for two.
func queueBehind(c *crowd, into int32, touch contact) {
	c.slide = c.slide.Add(touch.normal.Scale(into*touch.depth/One, One))
	c.second = max(c.second, min(c.deepest, touch.depth))
	c.deepest = max(c.deepest, touch.depth)
}

// walkRound notes the turns that would take a unit along a neighbour's edge.
func walkRound(c *crowd, want Vec, touch contact) {
	aside := touch.normal.dot(want.left()) / One
	c.cosLeft = min(c.cosLeft, aside, One-1)
	c.cosRight = min(c.cosRight, -aside, One-1)
}

// walkAmong passes through friends who rest, as they give way.
func (w *World) walkAmong(c *crowd, u *Unit, way course, other *neighbour, touch contact) {
	heading := way.want.Scale(1, headingScale)
	if u.Flags.Has(Moving) { // as its neighbours see it
		heading = u.Heading.Unpack().Scale(1, headingScale)
	}
	// Of two on the move only one can be ahead, so no arch can form in a gap.
	isAhead := other.stance == OnTheMove && touch.normal.dot(heading.Add(other.heading)) >= 0
	joins := other.stance != OnTheMove && way.tag != 0 && other.tag == way.tag
	switch {
	case isAhead && u.Flags.Has(NearWall): // in a gap it must win
	case isAhead && heading.dot(other.heading) < 0:
		c.push = c.push.Add(w.sidestep(touch.normal, heading, One).Scale(touch.excess, 8*One))
	case isAhead:
		c.push = c.push.Add(touch.normal.Scale(touch.excess, 8*One))
	case other.stance != Resting || joins || !touch.friendly:
		c.push = c.push.Add(touch.normal.Scale(touch.excess, 2*One))
		into := -touch.normal.dot(way.want) / One
		if into <= 0 {
			return
		}
		isIdle := other.stance != OnTheMove && !other.hasTarget
		c.joined = c.joined || joins || isIdle && way.nearGoal
		// Those who come late go round the ones who have arrived, so that a column ends in a disc and not in a tail.
		if other.stance == OnTheMove || joins && !way.outsideCrowd {
			queueBehind(c, into, touch)
		} else {
			walkRound(c, way.want, touch)
		}
	}
}

// meet does nothing for a neighbour that does not touch.
func (w *World) meet(c *crowd, u *Unit, t *Type, way course, other *neighbour) {
	away := u.Position.Sub(other.position)
	reach := t.Radius + other.radius
	if away.dot(away) >= reach*reach {
		return
	}
	touch := contactWith(away, reach, other.layer == u.Layer)
	if way.want.isZero() {
		w.standAmong(c, u, t, other, touch)
	} else {
		w.walkAmong(c, u, way, other, touch)
	}
}

// separate meets the neighbours at a unit's own height.
func (w *World) separate(slot uint32, u *Unit, t *Type, way course) crowd {
	c := crowd{cosLeft: One, cosRight: One}
	isRooted := u.Flags.Has(Holding) || u.Flags.Has(Firing) && w.isCalm(u)
	if isRooted && way.want.isZero() {
		return c
	}
	inItsPlace := 0
	for _, other := range w.near(w.levelLayers(u), u.Position, t.Radius+w.Widest) {
		if other.position == u.Position {
			inItsPlace++
		} else {
			w.meet(&c, u, t, way, other)
		}
	}
	if inItsPlace > 1 && !w.isCalm(u) { // one is itself, and no other gives it a direction
		anyWay := 1 + terrain.Way(w.luck(slot+w.Frame)>>29)
		c.push = c.push.Add(stepOf(anyWay).Scale(t.Radius, 4))
	}
	return c
}
