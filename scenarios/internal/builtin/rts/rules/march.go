package rules

import (
	"cmp"

	"github.com/throng/throng/internal/terrain"
)

// A course is where a unit wants to go in this frame, and how it stands to its order's goal.
type course struct {
	want Vec    // a direction, or zero
	tag  uint32 // of its goal, on the last leg

	reached      bool
	lost         bool // no way leads there
	atGoal       bool // near enough to stop if it gets no further
	nearGoal     bool // near enough to stop in time, if others stand on it
	outsideCrowd bool // the circle that all who go there will fill
}

// wayAt is Straight without a field.
func (w *World) wayAt(field uint32, cell Vec) terrain.Way {
	if field == NoField {
		return terrain.Straight
	}
	return w.Fields[field].Way(int(cell.Y*w.MapSize.X + cell.X))
}

func stepOf(way terrain.Way) Vec { return VecOf(terrain.Steps[way-1]) }

// stepTowards treats a goal on a cell's edge as lying in both cells.
func stepTowards(cell, goal Vec) Vec {
	return cell.clamp(goal.Plus(-1).cell(), goal.cell()).Sub(cell).sign()
}

// laneHeading goes along a unit's axis, and pulls it back into its lane.
func laneHeading(u *Unit, leg *Leg, toGoal Vec) Vec {
	const pullDivisor = 8
	axis := cmp.Or(leg.Axis, u.Axis).Unpack()
	offLane := u.Lane + toGoal.along(axis.left())
	pull := clamp(offLane/pullDivisor, -maxLanePull, maxLanePull)
	return axis.rotate(One, pull).Direction()
}

// followsField allows about 65° from the field's step.
func followsField(heading, step Vec) bool {
	fifths := 2 + abs(step.X*step.Y) // a diagonal step is longer
	return 5*heading.dot(step) > fifths*One
}

// arrivalRadius passes a waypoint just before a unit would leave its lane for it.
func arrivalRadius(u *Unit, t *Type, leg *Leg) int32 {
	if leg.Tag == 0 {
		return abs(u.Lane)*11/8 + One + t.Radius
	}
	return t.Speed>>Shift + One/16
}

// march follows the field. Where that heads for the goal and no wall is near, a unit keeps to its lane instead.
// So a squad keeps its width, and closes up only near its goal.
func (w *World) march(u *Unit, t *Type, leg *Leg, way terrain.Way, at, cell Vec) course {
	if way == terrain.NoWay {
		return course{tag: leg.Tag, lost: true}
	}
	straightStep := stepTowards(cell, goalOf(leg))
	fieldStep := straightStep
	if way < terrain.Straight {
		fieldStep = stepOf(way)
	}
	toGoal := goalOf(leg).Sub(at)
	direct := toGoal.Direction()
	distance := toGoal.along(direct)
	isStraight := fieldStep == straightStep
	isBesideBlockedGoal := way == terrain.Here && !straightStep.isZero()

	c := course{want: direct, tag: leg.Tag}
	c.reached = isBesideBlockedGoal || isStraight && distance <= arrivalRadius(u, t, leg)
	c.atGoal = isStraight && distance <= 2*w.Widest+One
	c.nearGoal = isStraight && distance <= leg.CrowdRadius+giveUpDistance
	c.outsideCrowd = distance > leg.CrowdRadius

	if !fieldStep.isZero() && (!isStraight || u.Flags.Has(NearWall)) {
		c.want = middleOf(cell.Add(fieldStep)).Sub(at).Direction()
		return c
	}
	// Within twice their crowd's radius all head for the goal, or the lanes would merge along two lines.
	inLane := laneHeading(u, leg, toGoal)
	towardsGoal := inLane.dot(direct) >= cosMaxLaneAngle*One
	farFromGoal := !c.atGoal && distance > 2*leg.CrowdRadius
	if towardsGoal && farFromGoal && followsField(inLane, fieldStep) {
		c.want = inLane
	}
	return c
}

// hunt follows a field that leads to where the nearest enemy was last seen.
func hunt(u *Unit, way terrain.Way, at, cell Vec) Vec {
	if way == terrain.NoWay || way >= terrain.Straight {
		return Vec{}
	}
	if u.Flags.Has(NearWall) {
		return middleOf(cell.Add(stepOf(way))).Sub(at).Direction()
	}
	return stepOf(way).Scale(One, 1).Direction()
}

func (w *World) courseOf(u *Unit, t *Type) course {
	if u.Flags.Has(Pursuing|Steered) && t.Speed > 0 {
		return course{want: u.Heading.Unpack()}
	}
	if u.Flags.Has(Firing|Halted) || !u.Flags.Has(Marching|Hunting) {
		return course{}
	}
	at := u.Position.Plus(-t.Inset)
	cell := at.cell().clamp(Vec{}, w.MapSize.Plus(-1))
	leg := &w.Legs[u.Leg]
	way := w.wayAt(leg.Field, cell)
	if u.Flags.Has(Hunting) {
		return course{want: hunt(u, way, at, cell)}
	}
	return w.march(u, t, leg, way, at, cell)
}

func (w *World) finishLeg(u *Unit, c course) {
	u.Stuck = 0
	if c.tag != 0 {
		u.StillSince = w.Frame
		u.Flags = (u.Flags&^(Marching|Moving|HoldsFire)).with(Arrived, !c.lost) | MustLook
		return
	}
	u.Leg++
}
