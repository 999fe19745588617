package rules

// raiseAlarm tells a victim, and the friends near it, who shot at it. Those that have a target pay no heed.
func (w *World) raiseAlarm(u *Unit, t *Type, shooter uint32) {
	radius := alarmRadius + t.Radius
	for _, friend := range w.near(w.teamLayers(u), u.Position, radius) {
		if !friend.hasTarget && squareApart(u.Position, friend.position) <= square(radius) {
			alarm := &w.hits[friend.slot].Alarm
			*alarm = max(*alarm, rank(shooter, w.luck(friend.slot)))
			w.Units[friend.slot].Flags |= MustLook
		}
	}
}

// suffer is for a unit that was hit in this frame. It returns the shooter who gets the credit.
func (w *World) suffer(slot uint32, u *Unit, t *Type) (shooter uint32) {
	hits := &w.hits[slot]
	shooter = rankedSlot(hits.By, w.luck(slot))
	if hits.Lethal != 0 {
		u.Health = 0
	} else {
		u.Health = max(u.Health-int32(hits.Damage), 0)
	}
	hits.Damage, hits.Lethal, hits.By = 0, 0, 0
	if u.Health == 0 {
		u.StillSince = w.Frame
	}
	w.raiseAlarm(u, t, shooter)
	return shooter
}
