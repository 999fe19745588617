// How a unit takes its step.

ivec2 velocityOf(uint slot, inout Unit u, Type t, ivec2 want, Crowd c) {
  if (c.cosLeft < ONE) {
    int side = sign(u.detour);
    if (side == 0) side = sign(c.cosLeft - c.cosRight);
    if (side == 0) side = int(luck(slot) & 1) * 2 - 1;
    u.detour = side * DETOUR_LENGTH;
    int cosine = side > 0 ? c.cosLeft : c.cosRight;
    return rotate(want, cosine, side * root(max(ONE * ONE - cosine * cosine, 0)));
  }
  u.detour = sign(u.detour) * max(abs(u.detour) - (t.speed >> SHIFT) - 1, 0);
  ivec2 velocity = want + c.slide;
  if (dot2(velocity, want) < 0) return ivec2(0);
  return velocity * (ONE - c.second) / ONE;
}

int stride(int velocity, int speed) {
  int dither = int(frame * GOLDEN >> (32 - 2 * SHIFT));
  return sign(velocity) * ((min(abs(velocity), ONE) * speed + dither) >> 2 * SHIFT);
}

void takeStep(inout Unit u, Type t, ivec2 step) {
  if (flies(u)) {
    u.position = clamp(u.position + step, ivec2(1), mapSize * ONE - 1);
    return;
  }
  if (isZero(step)) return;
  ivec2 at = u.position - t.inset;
  slideTo(t, at, at + ivec2(step.x, 0));
  bool isNearWall = slideTo(t, at, at + ivec2(0, step.y));
  u.flags = with(u.flags, NEAR_WALL, isNearWall);
  u.position = at + t.inset;
}

void settle(inout Unit u, Course way, Crowd c, ivec2 velocity) {
  bool skirts = c.joined && way.outsideCrowd;
  bool isJammed = dot2(velocity, way.want) < ONE * ONE / 4;
  if (skirts && has(u.flags, NEAR_WALL)) u.stuck += STUCK_AT_WALL;
  else if (!skirts && isJammed && (c.joined || way.atGoal)) u.stuck += STUCK_IN_JAM;
  else if (c.joined || way.atGoal) u.stuck++;
  if (way.reached || way.lost || u.stuck > STUCK_LIMIT) finishLeg(u, way);
}

void move(uint slot, inout Unit u, Type t) {
  Course way = courseOf(u, t);
  Crowd c = separate(slot, u, t, way);
  ivec2 velocity = velocityOf(slot, u, t, way.want, c);

  ivec2 start = u.position;
  ivec2 step = ivec2(stride(velocity.x, t.speed), stride(velocity.y, t.speed)) + c.push;
  step = clamp(step, 1 - ONE, ONE - 1);
  takeStep(u, t, step);
  bool isDeadEnd = c.cosLeft < ONE && 4 * dot2(u.position - start, step) < dot2(step, step);
  if (isDeadEnd) u.detour = -u.detour;

  bool moves = !isZero(way.want);
  if (moves) turn(u.flags, u.heading, way.want);
  if (c.jostled || !moves && has(u.flags, MOVING)) u.stillSince = frame;
  u.flags = with(u.flags, MOVING, moves) & ~(STEERED | HALTED);
  if (!has(u.flags, PURSUING)) settle(u, way, c, velocity);
}

bool isBusy(Unit u, ivec2 position, uint flags) {
  return u.position != position || u.flags != flags || has(u.flags, MOVING | FIRING | PURSUING | MUST_LOOK | TURNED) || u.detour != 0;
}
