// How a unit takes up an order.

void measure(Unit u) {
  Group group = GROUP(u.group);
  if (u.ordered == group.ordered) return;
  widenBox(group.formation, u.position);
}

void takeOrder(inout Unit u, Type t, Group group) {
  const uint ORDERED = MARCHING | HOLDS_FIRE | HOLDING | HUNTING | ARRIVED | PURSUING | DISCOURAGED;
  u.ordered = group.ordered;
  u.flags = u.flags & ~ORDERED | group.flags | MUST_LOOK;
  u.leg = u.firstLeg;
  if (!has(u.flags, FIRING)) u.target = NOBODY;
  u.closest = FARTHEST;
  u.stuck = 0;
  u.stillSince = frame;
  if (group.legs == 0) return;
  Group box = GROUP(group.formation);
  ivec2 centre = (box.low + box.high) / 2;
  ivec2 axis = direction(goalOf(LEG(group.firstLeg)) + t.inset - centre);
  u.axis = pack(axis);
  u.lane = along(u.position - centre, left(axis));
}

void enlist(inout Unit u, Type t) {
  Group group = GROUP(u.group);
  if (u.ordered != group.ordered) takeOrder(u, t, group);
  else if (group.closesUp != 0) leaveGoal(u);
  u.leg += group.firstLeg - u.firstLeg;
  u.firstLeg = group.firstLeg;
}
