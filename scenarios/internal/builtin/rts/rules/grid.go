package rules

// A neighbour is a unit as it was at the frame's start.
type neighbour struct {
	position  Vec
	slot      uint32
	layer     uint32
	radius    int32
	stance    Stance
	hasTarget bool
	heading   Vec    // over headingScale, while it is on the move
	tag       uint32 // of its goal, once it has arrived
}

func (w *World) neighbourOf(slot uint32, u *Unit) neighbour {
	n := neighbour{position: u.Position, slot: slot, layer: u.Layer, radius: u.Radius, stance: stanceOf(u.Flags), hasTarget: u.Target != Nobody}
	if n.stance == OnTheMove {
		n.heading = u.Heading.Unpack().Scale(1, headingScale)
	} else if u.Flags.Has(Arrived) {
		n.tag = w.Groups[u.Group].Tag
	}
	return n
}

// cellIndex takes a column and row of the grid.
func (w *World) cellIndex(layer uint32, x, y int32) int32 {
	return (int32(layer)*w.Cells.Y+y)*w.Cells.X + x
}

func (w *World) cellOf(u *Unit) int32 {
	return w.cellIndex(u.Layer, u.Position.X>>w.CellShift, u.Position.Y>>w.CellShift)
}

// rowAround has all in one row of a layer that may be within a radius.
func (w *World) rowAround(layer uint32, y int32, centre Vec, radius int32) []neighbour {
	if y < 0 || y >= w.Cells.Y {
		return nil
	}
	first := max((centre.X-radius)>>w.CellShift, 0)
	last := min((centre.X+radius)>>w.CellShift, w.Cells.X-1)
	row := w.cellIndex(layer, 0, y)
	return w.sorted[w.starts[row+first]:w.starts[row+last+1]]
}
