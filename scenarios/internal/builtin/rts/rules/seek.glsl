// How a unit chooses its target.

bool looksNow(uint slot, Unit u) {
  if (has(u.flags, MUST_LOOK)) return true;
  if (u.target != NOBODY && UNIT(u.target).health <= 0) return true;
  if (has(u.flags, FIRING | HOLDS_FIRE)) return false;
  return (frame + luck(slot) & lookPeriod - 1) == 0;
}

bool canHarm(Unit u, Type t, uint slot) {
  if (slot == NOBODY) return false;
  Unit other = UNIT(slot);
  return other.health > 0 && (enemyLayers(u, t) >> other.layer & 1) != 0 && damageTo(u, other.type) > 0;
}

bool isWorthTaking(Unit u, Type t, uint enemy) {
  if (!canHarm(u, t, enemy)) return false;
  if (!mayPursue(u) || !has(u.flags, HUNTING | DISCOURAGED) || flies(u)) return true;
  Approach a = approachTo(u, t, enemy);
  return a.reach == IN_RANGE || isClearWalk(t, u.position - t.inset, a.way, a.distance);
}

struct Candidate {
  uint reach;
  int preference, apart;
  uint rank;
};

bool isBetter(Candidate a, Candidate b) {
  if (a.reach != b.reach) return a.reach < b.reach;
  if (a.preference != b.preference) return a.preference < b.preference;
  if (a.apart != b.apart) return a.apart < b.apart;
  return a.rank < b.rank;
}

Candidate appraise(Unit u, Type t, Neighbour other, uint luck) {
  Candidate c;
  c.apart = squareApart(u.position, other.position);
  c.rank = rank(other.slot, luck);
  c.reach = reachOf(u, t, c.apart, other.radius);
  c.preference = 0;
  if (c.reach == IN_RANGE && t.prefers != NEAREST) c.preference = UNIT(other.slot).health * (t.prefers == WEAKEST ? 1 : -1);
  return c;
}

int searchRadius(Unit u, Type t, Candidate best) {
  if (best.reach == OUT_OF_SIGHT) return sightOf(u, t) + t.radius + widest + ROUNDING_MARGIN;
  if (best.reach == IN_RANGE && t.prefers == NEAREST) return distanceOf(best.apart);
  return max(distanceOf(best.apart), t.range + t.radius + widest + ROUNDING_MARGIN);
}

int nextOutwards(int n) { return n > 0 ? -n : 1 - n; }

uint bestInSight(uint slot, Unit u, Type t, bool testsWays) {
  uint ownLuck = luck(slot);
  Candidate best = Candidate(OUT_OF_SIGHT, 0, 0, 0);
  int radius = searchRadius(u, t, best);
  int ownRow = u.position.y >> cellShift;
  for (uint layers = enemyLayers(u, t); layers != 0; layers &= layers - 1) {
    uint layer = findLSB(layers);
    for (int rowOffset = 0; (abs(rowOffset) - 1) << cellShift <= radius; rowOffset = nextOutwards(rowOffset)) {
      uvec2 row = rowAround(layer, ownRow + rowOffset, u.position, radius);
      for (uint i = row.x; i < row.y; i++) {
        Neighbour other = neighbourAt(i);
        Candidate c = appraise(u, t, other, ownLuck);
        if (!isBetter(c, best) || damageTo(u, UNIT(other.slot).type) == 0) continue;
        if (!testsWays || isWorthTaking(u, t, other.slot)) best = c;
      }
      radius = min(radius, searchRadius(u, t, best));
    }
  }
  return best.reach == OUT_OF_SIGHT ? NOBODY : rankedSlot(best.rank, ownLuck);
}

uint chooseTarget(uint slot, Unit u, Type t, uint shooter) {
  if (has(u.flags, HOLDS_FIRE)) return NOBODY;
  uint quarry = GROUP(u.group).quarry;
  bool isAfterQuarry = canHarm(u, t, quarry) && (mayPursue(u) || approachTo(u, t, quarry).reach == IN_RANGE);
  uvec3 choices = uvec3(quarry, NOBODY, NOBODY);
  if (!isAfterQuarry) choices = uvec3(bestInSight(slot, u, t, false), u.target, shooter);
  for (int i = 0; i < 3; i++)
    if (isWorthTaking(u, t, choices[i])) return choices[i];
  if (choices[0] != NOBODY && !has(u.flags, HUNTING)) return bestInSight(slot, u, t, true);
  return NOBODY;
}

void seek(uint slot, inout Unit u, Type t) {
  uint shooter = NOBODY;
  uint alarm = HITS(slot).alarm;
  if (alarm != 0) {
    shooter = rankedSlot(alarm, luck(slot));
    HITS(slot).alarm = 0;
  }
  if (!canHarm(u, t, u.target)) u.closest = FARTHEST;
  u.flags &= ~MUST_LOOK;
  u.target = chooseTarget(slot, u, t, shooter);
}
