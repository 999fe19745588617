// How a unit keeps out of walls, and gets round them.

int halfSideOf(Type t) { return min(t.radius - t.inset, ONE / 2 - 1); }

uint blockedAround(Type t, ivec2 corner) {
  const uint ALL = 15;
  if (corner != clamp(corner, ivec2(0), mapSize)) return ALL;
  int index = corner.y * (mapSize.x + 1) + corner.x;
  return CORNERS(t.size, index >> 3) >> (index & 7) * 4 & ALL;
}

bool isOpen(Type t, ivec2 cell) {
  const uint BELOW_RIGHT = 8;
  return (blockedAround(t, cell) & BELOW_RIGHT) == 0;
}

bool slideTo(Type t, inout ivec2 at, ivec2 to) {
  const int ACROSS_X = 1, ACROSS_Y = 2;
  ivec2 corner = (to + ONE / 2) >> SHIFT;
  uint blocked = blockedAround(t, corner);
  ivec2 offset = to - corner * ONE;
  ivec2 side = ivec2(offset.x >= 0 ? 1 : -1, offset.y >= 0 ? 1 : -1);
  int own = (offset.x >= 0 ? ACROSS_X : 0) | (offset.y >= 0 ? ACROSS_Y : 0);

  int halfSide = halfSideOf(t);
  ivec2 gap = abs(offset);
  if ((blocked >> (own ^ ACROSS_X) & 1) != 0) gap.x = max(gap.x, halfSide);
  if ((blocked >> (own ^ ACROSS_Y) & 1) != 0) gap.y = max(gap.y, halfSide);
  bool clipsCorner = (blocked >> (own ^ ACROSS_X ^ ACROSS_Y) & 1) != 0 && longest(gap) < halfSide;
  if (clipsCorner && gap.x >= gap.y) gap.x = halfSide;
  else if (clipsCorner) gap.y = halfSide;
  if ((blocked >> own & 1) == 0) at = corner * ONE + gap * side;
  return blocked != 0;
}

bool isClearWalk(Type t, ivec2 from, ivec2 way, int size) {
  const int STRIDE = ONE / 2;
  ivec2 last = from >> SHIFT;
  for (int walked = 0; walked < size; walked += STRIDE) {
    ivec2 cell = (from + way * min(walked + STRIDE, size) / ONE) >> SHIFT;
    bool hasWayIn = isOpen(t, ivec2(cell.x, last.y)) || isOpen(t, ivec2(last.x, cell.y));
    if (!hasWayIn || !isOpen(t, cell)) return false;
    last = cell;
  }
  return true;
}

bool hasRoom(Type t, ivec2 at, ivec2 way) {
  ivec2 to = at + way * PROBE_LENGTH / ONE;
  slideTo(t, at, to);
  return at == to;
}

ivec2 roundWalls(uint slot, inout Unit u, Type t, ivec2 want) {
  const int MOST_TURNS = 3;
  ivec2 at = u.position - t.inset;
  if (hasRoom(t, at, want)) return want;
  bool hasSide = u.detour != 0;
  int side = hasSide ? sign(u.detour) : int(luck(slot) & 1) * 2 - 1;
  ivec2 turned = want, other = want;
  for (int turn = 0; turn < MOST_TURNS; turn++) {
    turned = rotate(turned, COS45, side * COS45);
    other = rotate(other, COS45, -side * COS45);
    if (hasRoom(t, at, turned)) {
      u.detour = side * DETOUR_LENGTH;
      return turned;
    }
    if (!hasSide && hasRoom(t, at, other)) {
      u.detour = -side * DETOUR_LENGTH;
      return other;
    }
  }
  u.detour = -side * DETOUR_LENGTH;
  return want;
}
