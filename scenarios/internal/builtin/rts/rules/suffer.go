package rules

import "math/bits"

// raiseAlarm tells a victim, and the friends near it, who shot at it. Those that have a target pay no heed.
func (w *World) raiseAlarm(u *Unit, t *Type, shooter uint32) {
	radius := alarmRadius + t.Radius
	firstRow, lastRow := w.rowsAround(u.Position, radius)
	for layers := w.teamLayers(u) & (1<<w.Layers - 1); layers != 0; layers &= layers - 1 {
		for y := firstRow; y <= lastRow; y++ {
			for _, friend := range w.rowAround(uint32(bits.TrailingZeros32(layers)), y, u.Position, radius) {
				if !friend.hasTarget && squareApart(u.Position, friend.position) <= square(radius-4) {
					alarm := &w.hits[friend.slot].Alarm
					*alarm = max(*alarm, rank(shooter, w.luck(friend.slot)))
				}
			}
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
