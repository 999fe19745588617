// What a hit does.

void raiseAlarm(Unit u, Type t, uint shooter) {
  int radius = ALARM_RADIUS + t.radius;
  FOR_EACH_NEAR(friend, teamLayers(u), u.position, radius, {
    if (!friend.hasTarget && squareApart(u.position, friend.position) <= square(radius)) {
      atomicMax(HITS(friend.slot).alarm, rank(shooter, luck(friend.slot)));
      atomicOr(UNIT(friend.slot).flags, MUST_LOOK);
    }
  })
}

uint suffer(uint slot, inout Unit u, Type t) {
  Hits hits = HITS(slot);
  uint shooter = rankedSlot(hits.by, luck(slot));
  u.health = hits.lethal != 0 ? 0 : max(u.health - int(hits.damage), 0);
  HITS(slot).damage = 0;
  HITS(slot).lethal = 0;
  HITS(slot).by = 0;
  if (u.health == 0) u.stillSince = frame;
  raiseAlarm(u, t, shooter);
  return shooter;
}
