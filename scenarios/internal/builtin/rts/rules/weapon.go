package rules

func (w *World) damageTo(u *Unit, otherType uint32) uint32 {
	return w.Damage[u.Type*uint32(len(w.Types))+otherType]
}

// enemyLayers are those that a unit's weapon can hit.
func (w *World) enemyLayers(u *Unit, t *Type) uint32 { return t.Targets &^ w.teamLayers(u) }

func sightOf(u *Unit, t *Type) int32 {
	if u.Flags.Has(Hunting) {
		return max(t.Sight, t.Range+huntMargin)
	}
	return t.Sight
}

// reachOf takes the square of the distance between their centres.
func reachOf(u *Unit, t *Type, apart, otherRadius int32) Reach {
	radii := t.Radius + otherRadius
	switch {
	case t.MinRange > 0 && apart < square(t.MinRange+radii):
		return TooNear
	case apart <= square(t.Range+radii):
		return InRange
	case apart <= square(sightOf(u, t)+radii):
		return TooFar
	}
	return OutOfSight
}

// An approach is how a unit stands to one enemy.
type approach struct {
	reach     Reach
	direction Vec   // of the enemy
	way       Vec   // to walk, to get it in range
	distance  int32 // to walk
}

func (w *World) approachTo(u *Unit, t *Type, enemy uint32) approach {
	position := w.Units[enemy].Position
	radius := w.Units[enemy].Radius
	apart := squareApart(u.Position, position)
	a := approach{reach: reachOf(u, t, apart, radius), direction: position.Sub(u.Position).Direction()}
	if a.direction.isZero() {
		a.direction = u.Heading.Unpack()
	}
	gap := distanceOf(apart) - t.Radius - radius
	if a.reach == TooNear {
		a.way, a.distance = a.direction.Scale(-1, 1), t.MinRange-gap
	} else {
		a.way, a.distance = a.direction, gap-t.Range
	}
	return a
}

func mayPursue(u *Unit) bool { return !u.Flags.Has(Holding | Steered | Halted) }
