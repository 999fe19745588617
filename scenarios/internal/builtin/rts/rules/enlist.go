package rules

// measure widens the box of a unit's formation, if it has a new order.
func (w *World) measure(u *Unit) {
	group := &w.Groups[u.Group]
	if u.Ordered == group.Ordered {
		return
	}
	box := &w.Groups[group.Formation]
	box.Low = Vec{min(box.Low.X, u.Position.X), min(box.Low.Y, u.Position.Y)}
	box.High = Vec{max(box.High.X, u.Position.X), max(box.High.Y, u.Position.Y)}
}

// takeOrder gives a unit the lane in which it stands, counted from the middle of those who got the order with it.
func (w *World) takeOrder(u *Unit, t *Type, group *Group) {
	const ordered = Marching | HoldsFire | Holding | Hunting | Arrived | Pursuing | Discouraged
	u.Ordered = group.Ordered
	u.Flags = u.Flags&^ordered | group.Flags | MustLook
	u.Leg = u.FirstLeg
	if !u.Flags.Has(Firing) {
		u.Target = Nobody
	}
	u.Closest, u.Stuck = Farthest, 0
	u.StillSince = w.Frame
	if group.Legs == 0 {
		return
	}
	box := &w.Groups[group.Formation]
	centre := box.Low.Add(box.High).Scale(1, 2)
	axis := goalOf(&w.Legs[group.FirstLeg]).Plus(t.Inset).Sub(centre).Direction()
	u.Axis = axis.Pack()
	u.Lane = u.Position.Sub(centre).along(axis.left())
}

// enlist comes whenever the groups and legs have been laid out anew.
func (w *World) enlist(u *Unit, t *Type) {
	group := &w.Groups[u.Group]
	if u.Ordered != group.Ordered {
		w.takeOrder(u, t, group)
	} else if group.ClosesUp != 0 {
		leaveGoal(u)
	}
	u.Leg += group.FirstLeg - u.FirstLeg
	u.FirstLeg = group.FirstLeg
}
