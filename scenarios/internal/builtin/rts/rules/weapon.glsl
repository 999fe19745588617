// Whom a unit's weapon reaches.

uint damageTo(Unit u, uint otherType) { return damages[u.type * typeCount + otherType]; }

uint enemyLayers(Unit u, Type t) { return t.targets & ~teamLayers(u); }

int sightOf(Unit u, Type t) { return has(u.flags, HUNTING) ? max(t.sight, t.range + HUNT_MARGIN) : t.sight; }

uint reachOf(Unit u, Type t, int apart, int otherRadius) {
  int radii = t.radius + otherRadius;
  if (t.minRange > 0 && apart < square(t.minRange + radii)) return TOO_NEAR;
  if (apart <= square(t.range + radii)) return IN_RANGE;
  return apart <= square(sightOf(u, t) + radii) ? TOO_FAR : OUT_OF_SIGHT;
}

struct Approach {
  uint reach;
  ivec2 direction, way;
  int distance;
};

Approach approachTo(Unit u, Type t, uint enemy) {
  ivec2 position = UNIT(enemy).position;
  int radius = UNIT(enemy).radius;
  int apart = squareApart(u.position, position);
  Approach a;
  a.reach = reachOf(u, t, apart, radius);
  a.direction = direction(position - u.position);
  if (isZero(a.direction)) a.direction = unpack(u.heading);
  int gap = distanceOf(apart) - t.radius - radius;
  a.way = a.reach == TOO_NEAR ? -a.direction : a.direction;
  a.distance = a.reach == TOO_NEAR ? t.minRange - gap : gap - t.range;
  return a;
}

bool mayPursue(Unit u) { return !has(u.flags, HOLDING | STEERED | HALTED); }
