package rules

// velocityOf is a share of a unit's speed. One that walks round others keeps to the side that it first took.
func (w *World) velocityOf(slot uint32, u *Unit, t *Type, want Vec, c *crowd) Vec {
	if c.cosLeft < One {
		side := sign(u.Detour)
		if side == 0 {
			side = sign(c.cosLeft - c.cosRight)
		}
		if side == 0 {
			side = int32(w.luck(slot)&1)*2 - 1
		}
		u.Detour = side * detourLength
		cos := c.cosRight
		if side > 0 {
			cos = c.cosLeft
		}
		return want.rotate(cos, side*root(max(One*One-cos*cos, 0)))
	}
	u.Detour = sign(u.Detour) * max(abs(u.Detour)-t.Speed>>Shift-1, 0)
	velocity := want.Add(c.slide)
	if velocity.dot(want) < 0 {
		return Vec{}
	}
	return velocity.Scale(One-c.second, One)
}

// stride makes up the fraction of a step over the frames, so that the slowest unit keeps its speed.
func (w *World) stride(velocity, speed int32) int32 {
	dither := int32(w.Frame * golden >> (32 - 2*Shift))
	return sign(velocity) * ((min(abs(velocity), One)*speed + dither) >> (2 * Shift))
}

func (w *World) takeStep(u *Unit, t *Type, step Vec) {
	if w.flies(u) {
		u.Position = u.Position.Add(step).clamp(Vec{1, 1}, w.MapSize.Scale(One, 1).Plus(-1))
		return
	}
	if step.isZero() {
		return
	}
	at := u.Position.Plus(-t.Inset)
	w.slideTo(t, &at, at.Add(Vec{X: step.X}))
	isNearWall := w.slideTo(t, &at, at.Add(Vec{Y: step.Y}))
	u.Flags = u.Flags.with(NearWall, isNearWall)
	u.Position = at.Plus(t.Inset)
}

// settle brings a marching unit to rest: at its goal, or once it gets no further there or among those who have arrived.
func (w *World) settle(u *Unit, way course, c *crowd, velocity Vec) {
	skirts := c.joined && way.outsideCrowd
	isJammed := velocity.dot(way.want) < One*One/4
	switch {
	case !c.joined && !way.atGoal:
	case skirts && u.Flags.Has(NearWall):
		u.Stuck += stuckAtWall
	case !skirts && isJammed:
		u.Stuck += stuckInJam
	default:
		u.Stuck++
	}
	if way.reached || way.lost || u.Stuck > stuckLimit {
		w.finishLeg(u, way)
	}
}

func (w *World) move(slot uint32, u *Unit, t *Type) {
	way := w.courseOf(u, t)
	c := w.separate(slot, u, t, way)
	velocity := w.velocityOf(slot, u, t, way.want, &c)

	start := u.Position
	step := Vec{w.stride(velocity.X, t.Speed), w.stride(velocity.Y, t.Speed)}.Add(c.push)
	step = step.clamp(Vec{1 - One, 1 - One}, Vec{One - 1, One - 1}) // so that no unit can jump a wall
	w.takeStep(u, t, step)
	isDeadEnd := c.cosLeft < One && 4*u.Position.Sub(start).dot(step) < step.dot(step)
	if isDeadEnd {
		u.Detour = -u.Detour
	}

	moves := !way.want.isZero()
	if moves {
		turn(u, &u.Heading, way.want)
	}
	if c.jostled || !moves && u.Flags.Has(Moving) {
		u.StillSince = w.Frame
	}
	u.Flags = u.Flags.with(Moving, moves) &^ (Steered | Halted)
	if !u.Flags.Has(Pursuing) {
		w.settle(u, way, &c, velocity)
	}
}

// isBusy takes a unit after its move, and how it was before. Once none has been busy for a whole LookPeriod, none will be.
func isBusy(u *Unit, position Vec, flags Flags) bool {
	return u.Position != position || u.Flags != flags || u.Flags.Has(Moving|Firing|Pursuing|MustLook|Turned) || u.Detour != 0
}
