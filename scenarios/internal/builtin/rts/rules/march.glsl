// Where a unit's order takes it.

struct Course {
  ivec2 want;
  uint tag;
  bool reached, lost, atGoal, nearGoal, outsideCrowd;
};

#define HEADED(want) Course(want, 0, false, false, false, false, false)

uint wayAt(uint field, ivec2 cell) {
  if (field == NO_FIELD) return STRAIGHT;
  int index = cell.y * mapSize.x + cell.x;
  return FIELD(field, index >> 3) >> (index & 7) * 4 & 15;
}

ivec2 stepOf(uint way) { return ivec2(STEP_BITS >> 2 * (way - 1) & 3) - 1; }

ivec2 stepTowards(ivec2 cell, ivec2 goal) { return sign(clamp(cell, (goal - 1) >> SHIFT, goal >> SHIFT) - cell); }

ivec2 laneHeading(Unit u, Leg leg, ivec2 toGoal) {
  const int PULL_DIVISOR = 8;
  ivec2 axis = unpack(leg.axis != 0 ? leg.axis : u.axis);
  int offLane = u.lane + along(toGoal, left(axis));
  int pull = clamp(offLane / PULL_DIVISOR, -MAX_LANE_PULL, MAX_LANE_PULL);
  return direction(rotate(axis, ONE, pull));
}

bool followsField(ivec2 heading, ivec2 step) {
  int fifths = 2 + abs(step.x * step.y);
  return 5 * dot2(heading, step) > fifths * ONE;
}

int arrivalRadius(Unit u, Type t, Leg leg) {
  if (leg.tag == 0) return abs(u.lane) * 11 / 8 + ONE + t.radius;
  return (t.speed >> SHIFT) + ONE / 16;
}

Course march(Unit u, Type t, Leg leg, uint way, ivec2 at, ivec2 cell) {
  if (way == NO_WAY) return Course(ivec2(0), leg.tag, false, true, false, false, false);
  ivec2 straightStep = stepTowards(cell, goalOf(leg));
  ivec2 fieldStep = way < STRAIGHT ? stepOf(way) : straightStep;
  ivec2 toGoal = goalOf(leg) - at;
  ivec2 direct = direction(toGoal);
  int distanceToGoal = along(toGoal, direct);
  bool isStraight = fieldStep == straightStep;
  bool isBesideBlockedGoal = way == HERE && !isZero(straightStep);

  Course c = HEADED(direct);
  c.tag = leg.tag;
  c.reached = isBesideBlockedGoal || isStraight && distanceToGoal <= arrivalRadius(u, t, leg);
  c.atGoal = isStraight && distanceToGoal <= 2 * widest + ONE;
  c.nearGoal = isStraight && distanceToGoal <= leg.crowdRadius + GIVE_UP_DISTANCE;
  c.outsideCrowd = distanceToGoal > leg.crowdRadius;

  if (!isZero(fieldStep) && (!isStraight || has(u.flags, NEAR_WALL))) {
    c.want = direction(middleOf(cell + fieldStep) - at);
    return c;
  }
  ivec2 inLane = laneHeading(u, leg, toGoal);
  bool towardsGoal = dot2(inLane, direct) >= COS_MAX_LANE_ANGLE * ONE;
  bool farFromGoal = !c.atGoal && distanceToGoal > 2 * leg.crowdRadius;
  if (towardsGoal && farFromGoal && followsField(inLane, fieldStep)) c.want = inLane;
  return c;
}

ivec2 hunt(Unit u, uint way, ivec2 at, ivec2 cell) {
  if (way == NO_WAY || way >= STRAIGHT) return ivec2(0);
  return direction(has(u.flags, NEAR_WALL) ? middleOf(cell + stepOf(way)) - at : stepOf(way) * ONE);
}

Course courseOf(Unit u, Type t) {
  if (has(u.flags, PURSUING | STEERED) && t.speed > 0) return HEADED(unpack(u.heading));
  if (has(u.flags, FIRING | HALTED) || !has(u.flags, MARCHING | HUNTING)) return HEADED(ivec2(0));
  ivec2 at = u.position - t.inset;
  ivec2 cell = clamp(at >> SHIFT, ivec2(0), mapSize - 1);
  Leg leg = LEG(u.leg);
  uint way = wayAt(leg.field, cell);
  if (has(u.flags, HUNTING)) return HEADED(hunt(u, way, at, cell));
  return march(u, t, leg, way, at, cell);
}

void finishLeg(inout Unit u, Course c) {
  u.stuck = 0;
  if (c.tag != 0) {
    u.stillSince = frame;
    u.flags = with(u.flags & ~(MARCHING | MOVING | HOLDS_FIRE), ARRIVED, !c.lost) | MUST_LOOK;
    return;
  }
  u.leg++;
}
