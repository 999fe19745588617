package rules

// A unit on the ground moves as a square of at most one cell, on the map as its footprint finds that.
// Positions here are those of that square: the unit's, less its type's inset.

func halfSideOf(t *Type) int32 { return min(t.Radius-t.Inset, One/2-1) }

// blockedAround has a bit for each blocked cell around a cell's top left corner, row by row.
func (w *World) blockedAround(t *Type, corner Vec) uint32 {
	const all = 15
	if corner != corner.clamp(Vec{}, w.MapSize) {
		return all
	}
	index := corner.Y*(w.MapSize.X+1) + corner.X
	return w.Corners[t.Size][index>>3] >> (index & 7 * 4) & all
}

func (w *World) isOpen(t *Type, cell Vec) bool {
	const belowRight = 8
	return w.blockedAround(t, cell)&belowRight == 0
}

// slideTo moves the square as near to a place as walls let it, but never into a blocked cell. It touches only the cells
// around its nearest corner, and reports whether any of those is blocked.
func (w *World) slideTo(t *Type, at *Vec, to Vec) bool {
	const acrossX, acrossY = 1, 2 // from one of those cells to the next
	corner := to.Plus(One / 2).cell()
	blocked := w.blockedAround(t, corner)
	offset := to.Sub(corner.Scale(One, 1))
	side, own := Vec{-1, -1}, 0
	if offset.X >= 0 {
		side.X, own = 1, own|acrossX
	}
	if offset.Y >= 0 {
		side.Y, own = 1, own|acrossY
	}

	halfSide := halfSideOf(t)
	gap := Vec{abs(offset.X), abs(offset.Y)}
	if blocked>>(own^acrossX)&1 != 0 {
		gap.X = max(gap.X, halfSide)
	}
	if blocked>>(own^acrossY)&1 != 0 {
		gap.Y = max(gap.Y, halfSide)
	}
	clipsCorner := blocked>>(own^acrossX^acrossY)&1 != 0 && gap.longest() < halfSide
	if clipsCorner && gap.X >= gap.Y {
		gap.X = halfSide
	} else if clipsCorner {
		gap.Y = halfSide
	}
	if blocked>>own&1 == 0 {
		*at = corner.Scale(One, 1).Add(Vec{gap.X * side.X, gap.Y * side.Y})
	}
	return blocked != 0
}

// isClearWalk tests the cells on a straight line, every half cell. It may graze a corner, but not pass between two that touch.
func (w *World) isClearWalk(t *Type, from, direction Vec, distance int32) bool {
	const stride = One / 2
	last := from.cell()
	for walked := int32(0); walked < distance; walked += stride {
		cell := from.Add(direction.Scale(min(walked+stride, distance), One)).cell()
		hasWayIn := w.isOpen(t, Vec{cell.X, last.Y}) || w.isOpen(t, Vec{last.X, cell.Y})
		if !hasWayIn || !w.isOpen(t, cell) {
			return false
		}
		last = cell
	}
	return true
}

func (w *World) hasRoom(t *Type, at, direction Vec) bool {
	to := at.Add(direction.Scale(probeLength, One))
	w.slideTo(t, &at, to)
	return at == to
}

// roundWalls turns a direction by the least multiple of 45° that leaves room. A unit keeps to the side that it first took, until that is a dead end.
func (w *World) roundWalls(slot uint32, u *Unit, t *Type, want Vec) Vec {
	const mostTurns = 3
	at := u.Position.Plus(-t.Inset)
	if w.hasRoom(t, at, want) {
		return want
	}
	side, hasSide := sign(u.Detour), u.Detour != 0
	if !hasSide {
		side = int32(w.luck(slot)&1)*2 - 1
	}
	turned, other := want, want
	for range mostTurns {
		turned = turned.rotate(cos45, side*cos45)
		other = other.rotate(cos45, -side*cos45)
		if w.hasRoom(t, at, turned) {
			u.Detour = side * detourLength
			return turned
		}
		if !hasSide && w.hasRoom(t, at, other) {
			u.Detour = -side * detourLength
			return other
		}
	}
	u.Detour = -side * detourLength
	return want
}
