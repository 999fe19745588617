// How a unit takes up an order.

void measure(Unit u) {
  Group group = GROUP(u.group);
  if (u.ordered == group.ordered) return;
  widenBox(group.formation, u.position);
}

void takeOrder(inout Unit u, Type t, Group group) {
  u.ordered = group.ordered;
  u.flags = u.flags & (MOVING | NEAR_WALL) | group.flags | MUST_LOOK;
  u.waypoint = 0;
  u.target = NOBODY;
  u.stuck = 0;
  u.stillSince = frame;
  if (group.legs == 0) return;
  Group box = GROUP(group.formation);
  ivec2 centre = (box.low + box.high) / 2;
  ivec2 axis = direction(LEG(group.firstLeg).goal + t.inset - centre);
  u.axis = pack(axis);
  u.lane = along(u.position - centre, left(axis));
}

void enlist(inout Unit u, Type t) {
  Group group = GROUP(u.group);
  if (u.ordered != group.ordered) takeOrder(u, t, group);
  else if (group.closesUp != 0) leaveGoal(u);
  u.leg = group.firstLeg + u.waypoint;
}
