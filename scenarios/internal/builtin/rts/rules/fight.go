package rules

func (w *World) hit(slot uint32, u *Unit, victim, shots uint32) {
	damage := shots * w.damageTo(u, w.Units[victim].Type)
	if damage == 0 {
		return
	}
	hits := &w.hits[victim]
	if hits.By == 0 {
		w.victims = append(w.victims, victim)
	}
	hits.By = max(hits.By, rank(slot, w.luck(victim)))
	hits.Damage += damage
	if hits.Damage >= lethalDamage {
		hits.Lethal = 1
	}
}

func (w *World) splash(slot uint32, u *Unit, t *Type, shots uint32) {
	centre := w.Units[u.Target].Position
	for _, other := range w.near(w.enemyLayers(u, t), centre, t.Splash+w.Widest) {
		if squareApart(centre, other.position) <= square(t.Splash+other.radius) {
			w.hit(slot, u, other.slot, shots)
		}
	}
}

// reload returns how many shots fall in this frame. While a unit keeps firing, the fractions of a frame add up.
func (w *World) reload(u *Unit, t *Type) (shots uint32) {
	start := uint32(0)
	if w.Frame == u.ReadyAt {
		start = u.ReloadCarry
	}
	shots = 1
	if t.ReloadFrames == 0 {
		shots = (WholeFrame - start + t.ReloadFraction - 1) / t.ReloadFraction
	}
	end := start + shots*t.ReloadFraction
	u.ReadyAt = w.Frame + t.ReloadFrames + end/WholeFrame
	u.ReloadCarry = end % WholeFrame
	return shots
}

func (w *World) fire(slot uint32, u *Unit, t *Type, a approach) {
	u.Flags = u.Flags&^Discouraged | Firing
	turn(u, &u.Aim, a.direction)
	if w.Frame >= u.ReadyAt {
		shots := w.reload(u, t)
		if t.Splash == 0 {
			w.hit(slot, u, u.Target, shots)
		} else {
			w.splash(slot, u, t, shots)
		}
	}
	if t.Prefers != Nearest && w.Frame+1 >= u.ReadyAt { // it chooses for each shot
		u.Flags |= MustLook
	}
}

// pursue heads for where the target will be in range, or gives up.
func (w *World) pursue(slot uint32, u *Unit, t *Type, a approach) {
	if a.distance < u.Closest {
		u.Closest, u.Stuck = a.distance, 0
	} else {
		u.Stuck += t.Speed>>Shift + 1
	}
	if u.Stuck > giveUpDistance {
		u.Target = Nobody
		u.Flags |= Discouraged
		return
	}
	u.Flags |= Pursuing
	leaveGoal(u)
	if u.Flags.Has(NearWall) {
		a.way = w.roundWalls(slot, u, t, a.way)
	}
	turn(u, &u.Heading, a.way)
}

// fight is for a unit that has a target, or has just lost one.
func (w *World) fight(slot uint32, u *Unit, t *Type) {
	before := u.Flags
	u.Flags &^= Firing | Pursuing
	if u.Target != Nobody {
		a := w.approachTo(u, t, u.Target)
		if a.reach == InRange {
			w.fire(slot, u, t, a)
		} else if mayPursue(u) {
			w.pursue(slot, u, t, a)
		}
	}
	ended := before &^ u.Flags
	if ended.Has(Pursuing) {
		u.Closest, u.Stuck = Farthest, 0
	}
	if ended.Has(Firing) { // another may be in range
		u.Flags |= MustLook
	}
	if (before ^ u.Flags).Has(Firing) { // the turret swings out or back
		u.Flags |= Turned
	}
}
