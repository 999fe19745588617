package rules

func (w *World) flies(u *Unit) bool { return u.Layer >= w.Teams }

// teamLayers has a bit for those of a unit's team on the ground, and one for those in the air.
func (w *World) teamLayers(u *Unit) uint32 {
	team := u.Layer
	if w.flies(u) {
		team -= w.Teams
	}
	return 1<<team | 1<<(team+w.Teams)
}

// levelLayers are those of every team at a unit's own height.
func (w *World) levelLayers(u *Unit) uint32 {
	ground := uint32(1)<<w.Teams - 1
	if w.flies(u) {
		return ground << w.Teams
	}
	return ground
}

func stanceOf(flags Flags) Stance {
	switch {
	case flags.Has(Moving):
		return OnTheMove
	case flags.Has(Firing | Holding):
		return Firm
	}
	return Resting
}

func (w *World) isCalm(u *Unit) bool {
	return !u.Flags.Has(Moving) && w.Frame-u.StillSince >= calmFrames
}

// goalOf is in fixed point.
func goalOf(leg *Leg) Vec { return leg.Goal.Unpack().Scale(One/2, 1) }

// leaveGoal has a unit that had arrived march there again.
func leaveGoal(u *Unit) {
	if u.Flags.Has(Arrived) {
		u.Flags = u.Flags&^Arrived | Marching
	}
}

// turn is for the hull's heading or the turret's aim.
func turn(u *Unit, part *Packed, direction Vec) {
	if part.Unpack().dot(direction) < cosLeastTurn*One {
		*part = direction.Pack()
		u.Flags |= Turned
	}
}

// Squares of distances are of 256ths of a cell, so that the longest reach fits.
func square(distance int32) int32 { return (distance >> 2) * (distance >> 2) }

func squareApart(a, b Vec) int32 {
	const most = 0x7fff
	offset := Vec{min(abs(a.X-b.X)>>2, most), min(abs(a.Y-b.Y)>>2, most)}
	return offset.dot(offset)
}

// distanceOf undoes square, and rounds up.
func distanceOf(square int32) int32 { return (root(square) + 2) << 2 }
