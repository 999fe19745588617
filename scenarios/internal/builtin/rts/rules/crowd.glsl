// What the neighbours that touch a unit do to it.

struct Crowd {
  ivec2 push, slide;
  int deepest, second;
  int cosLeft, cosRight;
  bool jostled, joined;
};

struct Contact {
  ivec2 normal;
  int excess, depth;
  bool friendly;
};

Contact contactWith(ivec2 away, int reach, bool friendly) {
  int apart = root(dot2(away, away));
  Contact touch;
  touch.normal = normalized(away, apart);
  touch.excess = max(reach - apart - (reach >> OVERLAP_SHIFT), 0);
  touch.depth = min(divide((reach - apart) * ONE << OVERLAP_SHIFT, reach), ONE);
  touch.friendly = friendly;
  return touch;
}

ivec2 sidestep(ivec2 normal, ivec2 heading, int share) {
  ivec2 across = left(heading) * sideOf(normal, heading) * HEADING_SCALE;
  return normal + across * share / ONE;
}

void standAmong(inout Crowd c, Unit u, Type t, Neighbour other, Contact touch) {
  if (other.stance == ON_THE_MOVE && !has(u.flags, FIRING)) {
    int ratio = min(divide(other.radius * ONE, t.radius), ONE);
    int shove = touch.excess * (ratio * ratio / ONE) / ONE;
    c.push += sidestep(touch.normal, other.heading, ONE / 2) * shove / (2 * ONE);
    c.jostled = c.jostled || touch.excess > 0;
  } else if (other.stance != ON_THE_MOVE && !isCalm(u)) {
    c.push += touch.normal * touch.excess / (4 * ONE);
  }
}

void queueBehind(inout Crowd c, int into, Contact touch) {
  c.slide += touch.normal * (into * touch.depth / ONE) / ONE;
  c.second = max(c.second, min(c.deepest, touch.depth));
  c.deepest = max(c.deepest, touch.depth);
}

void walkRound(inout Crowd c, ivec2 want, Contact touch) {
  int aside = dot2(touch.normal, left(want)) / ONE;
  c.cosLeft = min(min(c.cosLeft, aside), ONE - 1);
  c.cosRight = min(min(c.cosRight, -aside), ONE - 1);
}

void walkAmong(inout Crowd c, Unit u, Course way, Neighbour other, Contact touch) {
  ivec2 heading = (has(u.flags, MOVING) ? unpack(u.heading) : way.want) / HEADING_SCALE;
  bool isAhead = other.stance == ON_THE_MOVE && dot2(touch.normal, heading + other.heading) >= 0;
  bool joins = other.stance != ON_THE_MOVE && way.tag != 0 && other.tag == way.tag;
  if (isAhead) {
    ivec2 away = dot2(heading, other.heading) < 0 ? sidestep(touch.normal, heading, ONE) : touch.normal;
    if (!has(u.flags, NEAR_WALL)) c.push += away * touch.excess / (8 * ONE);
  } else if (other.stance != RESTING || joins || !touch.friendly) {
    c.push += touch.normal * touch.excess / (2 * ONE);
    int into = -dot2(touch.normal, way.want) / ONE;
    if (into <= 0) return;
    bool isIdle = other.stance != ON_THE_MOVE && !other.hasTarget;
    c.joined = c.joined || joins || isIdle && way.nearGoal;
    if (other.stance == ON_THE_MOVE || joins && !way.outsideCrowd) queueBehind(c, into, touch);
    else walkRound(c, way.want, touch);
  }
}

void meet(inout Crowd c, Unit u, Type t, Course way, Neighbour other) {
  ivec2 away = u.position - other.position;
  int reach = t.radius + other.radius;
  if (dot2(away, away) >= reach * reach) return;
  Contact touch = contactWith(away, reach, other.layer == u.layer);
  if (isZero(way.want)) standAmong(c, u, t, other, touch);
  else walkAmong(c, u, way, other, touch);
}

Crowd separate(uint slot, Unit u, Type t, Course way) {
  Crowd c = Crowd(ivec2(0), ivec2(0), 0, 0, ONE, ONE, false, false);
  bool isRooted = has(u.flags, HOLDING) || has(u.flags, FIRING) && isCalm(u);
  if (isRooted && isZero(way.want)) return c;
  uint inItsPlace = 0;
  FOR_EACH_AROUND(other, levelLayers(u), u.position, t.radius + widest, inItsPlace, {
    meet(c, u, t, way, other);
  })
  if (inItsPlace > 1 && !isCalm(u)) {
    uint anyWay = 1 + (luck(slot + frame) >> 29);
    c.push += stepOf(anyWay) * t.radius / 4;
  }
  return c;
}
