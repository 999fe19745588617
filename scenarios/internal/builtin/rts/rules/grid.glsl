// How units see each other.

struct Neighbour {
  ivec2 position;
  uint slot, layer;
  int radius;
  uint stance;
  bool hasTarget;
  ivec2 heading;
  uint tag;
};

Neighbour neighbourOf(uint slot, Unit u) {
  Neighbour n = Neighbour(u.position, slot, u.layer, u.radius, stanceOf(u.flags), u.target != NOBODY, ivec2(0), 0);
  if (n.stance == ON_THE_MOVE) n.heading = unpack(u.heading) / HEADING_SCALE;
  else if (has(u.flags, ARRIVED)) n.tag = GROUP(u.group).tag;
  return n;
}

uint cellIndex(uint layer, int x, int y) { return firstCell + (layer * cells.y + y) * cells.x + x; }

uint cellOf(Unit u) { return cellIndex(u.layer, u.position.x >> cellShift, u.position.y >> cellShift); }

uvec2 rowAround(uint layer, int y, ivec2 centre, int radius) {
  if (y < 0 || y >= cells.y) return uvec2(0);
  int first = max((centre.x - radius) >> cellShift, 0);
  int last = min((centre.x + radius) >> cellShift, cells.x - 1);
  return gridRun(cellIndex(layer, first, y), last - first + 1);
}
