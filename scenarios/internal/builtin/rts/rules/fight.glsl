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
  int radius = t.splash + widest + 4;
  ivec2 rows = rowsAround(centre, radius);
  for (uint layers = enemyLayers(u, t); layers != 0; layers &= layers - 1) {
    for (int y = rows.x; y <= rows.y; y++) {
      uvec2 row = rowAround(findLSB(layers), y, centre, radius);
      for (uint i = row.x; i < row.y; i++) {
        Neighbour other = neighbourAt(i);
        if (squareApart(centre, other.position) <= square(t.splash + other.radius)) hit(slot, u, other.slot, shots);
      }
    }
  }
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
  turnTurret(u, a.direction);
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
  turnHull(u, a.way);
}

void fight(uint slot, inout Unit u, Type t) {
  uint before = u.flags;
  u.flags &= ~(FIRING | PURSUING);
  if (!has(before, PURSUING)) u.closest = FARTHEST;
  if (u.target != NOBODY) {
    Approach a = approachTo(u, t, u.target);
    if (a.reach == IN_RANGE) fire(slot, u, t, a);
    else if (mayPursue(u)) pursue(slot, u, t, a);
  }
  uint ended = before & ~u.flags;
  if (has(ended, PURSUING)) u.stuck = 0;
  if (has(ended, FIRING)) {
    u.flags |= MUST_LOOK;
    turnTurret(u, unpack(u.heading));
  }
}
