// What a unit does about its target.

void hit(uint slot, Unit u, uint victim, uint shots) {
  uint damage = shots * damageTo(u, UNIT(victim).type);
  if (damage == 0) return;
  uint earlier = atomicMax(HITS(victim).by, rank(slot, luck(victim)));
  if (earlier == 0) APPEND(victims, victim);
  uint sum = atomicAdd(HITS(victim).damage, damage) + damage;
  if (sum >= LETHAL_DAMAGE) HITS(victim).lethal = 1;
}

void splash(uint slot, Unit u, Type t, uint shots) {
  ivec2 centre = UNIT(u.target).position;
  FOR_EACH_NEAR(other, enemyLayers(u, t), centre, t.splash + widest, {
    if (squareApart(centre, other.position) <= square(t.splash + other.radius)) hit(slot, u, other.slot, shots);
  })
}

uint reload(inout Unit u, Type t) {
  uint start = frame == u.readyAt ? u.reloadCarry : 0;
  uint shots = 1;
  if (t.reloadFrames == 0) shots = divide(int(WHOLE_FRAME - start + t.reloadFraction - 1), int(t.reloadFraction));
  uint end = start + shots * t.reloadFraction;
  u.readyAt = frame + t.reloadFrames + end / WHOLE_FRAME;
  u.reloadCarry = end % WHOLE_FRAME;
  return shots;
}

void fire(uint slot, inout Unit u, Type t, Approach a) {
  u.flags = u.flags & ~DISCOURAGED | FIRING;
  turn(u.flags, u.aim, a.direction);
  if (frame >= u.readyAt) {
    uint shots = reload(u, t);
    if (t.splash == 0) hit(slot, u, u.target, shots);
    else splash(slot, u, t, shots);
  }
  if (t.prefers != NEAREST && frame + 1 >= u.readyAt) u.flags |= MUST_LOOK;
}

void pursue(uint slot, inout Unit u, Type t, Approach a) {
  if (a.distance < u.closest) {
    u.closest = a.distance;
    u.stuck = 0;
  } else {
    u.stuck += (t.speed >> SHIFT) + 1;
  }
  if (u.stuck > GIVE_UP_DISTANCE) {
    u.target = NOBODY;
    u.flags |= DISCOURAGED;
    return;
  }
  u.flags |= PURSUING;
  leaveGoal(u);
  if (has(u.flags, NEAR_WALL)) a.way = roundWalls(slot, u, t, a.way);
  turn(u.flags, u.heading, a.way);
}

void fight(uint slot, inout Unit u, Type t) {
  uint before = u.flags;
  u.flags &= ~(FIRING | PURSUING);
  if (u.target != NOBODY) {
    Approach a = approachTo(u, t, u.target);
    if (a.reach == IN_RANGE) fire(slot, u, t, a);
    else if (mayPursue(u)) pursue(slot, u, t, a);
  }
  uint ended = before & ~u.flags;
  if (has(ended, PURSUING)) {
    u.closest = FARTHEST;
    u.stuck = 0;
  }
  if (has(ended, FIRING)) u.flags |= MUST_LOOK;
  if (has(before ^ u.flags, FIRING)) u.flags |= TURNED;
}
