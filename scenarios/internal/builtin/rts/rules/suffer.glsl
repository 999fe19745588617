// What a hit does.

void raiseAlarm(Unit u, Type t, uint shooter) {
  int radius = ALARM_RADIUS + t.radius;
  ivec2 rows = rowsAround(u.position, radius);
  for (uint layers = teamLayers(u) & (1u << layerCount) - 1; layers != 0; layers &= layers - 1) {
    for (int y = rows.x; y <= rows.y; y++) {
      uvec2 row = rowAround(findLSB(layers), y, u.position, radius);
      for (uint i = row.x; i < row.y; i++) {
        Neighbour friend = neighbourAt(i);
        if (!friend.hasTarget && squareApart(u.position, friend.position) <= square(radius - 4))
          atomicMax(HITS(friend.slot).alarm, rank(shooter, luck(friend.slot)));
      }
    }
  }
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
