// What all the rules ask of a unit.

bool flies(Unit u) { return u.layer >= teams; }

uint teamLayers(Unit u) {
  uint team = flies(u) ? u.layer - teams : u.layer;
  return 1u << team | 1u << (team + teams);
}

uint levelLayers(Unit u) {
  uint ground = (1u << teams) - 1;
  return flies(u) ? ground << teams : ground;
}

uint stanceOf(uint flags) {
  if (has(flags, MOVING)) return ON_THE_MOVE;
  return has(flags, FIRING | HOLDING) ? FIRM : RESTING;
}

bool isCalm(Unit u) { return !has(u.flags, MOVING) && frame - u.stillSince >= CALM_FRAMES; }

ivec2 goalOf(Leg leg) { return unpack(leg.goal) * (ONE / 2); }

void leaveGoal(inout Unit u) {
  if (has(u.flags, ARRIVED)) u.flags = u.flags & ~ARRIVED | MARCHING;
}

void turn(inout uint flags, inout uint part, ivec2 way) {
  if (dot2(unpack(part), way) < COS_LEAST_TURN * ONE) {
    part = pack(way);
    flags |= TURNED;
  }
}

int square(int size) { return (size >> 2) * (size >> 2); }

int squareApart(ivec2 a, ivec2 b) {
  const int MOST = 0x7fff;
  ivec2 offset = min(abs(a - b) >> 2, MOST);
  return dot2(offset, offset);
}

int distanceOf(int squared) { return (root(squared) + 2) << 2; }
