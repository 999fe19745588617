// How a unit keeps out of its neighbours and the walls.
layout(set = 1, binding = 7) readonly buffer Corners { uint corners[]; };

struct Crowd {
  ivec2 push, slide;
  int deepest, second; // how far the two worst of those in its way hold it up
  bool disturbed, joined;
};

void meet(inout Crowd c, ivec2 away, int reach, uint other, bool friendly, ivec2 want, ivec2 heading, uint tag, uint state) {
  int size = max(root(dot2(away, away)), 1), excess = max(reach - size - (reach >> 3), 0), into;
  ivec2 normal = over(away, size), theirs = ivec2(int(other << 8) >> 24, int(other) >> 24);
  uint stance = other >> 14 & 3;
  if (want == ivec2(0)) {
    bool yields = stance == ON_THE_MOVE ? (state & ENGAGED) == 0 : (state & CALM) != CALM;
    if (yields && stance == ON_THE_MOVE) c.push += (normal + left(normal) / 2) * excess / (2 * ONE);
    else if (yields) c.push += normal * excess / (4 * ONE);
    c.disturbed = c.disturbed || yields && stance == ON_THE_MOVE && excess > 0;
    return;
  }
  bool joins = stance != ON_THE_MOVE && tag != 0 && other >> 16 == tag;
  if (stance == ON_THE_MOVE && dot2(away, heading + theirs) >= 0) {
    if ((state & NEAR_WALL) == 0) c.push += (dot2(heading, theirs) < 0 ? normal + left(normal) : normal) * excess / (8 * ONE);
  } else if (stance != RESTING || joins || !friendly) {
    c.push += normal * excess / (2 * ONE);
    if ((into = -dot2(normal, want) / ONE) <= 0) return;
    int depth = min(divide(8 * ONE * (reach - size), reach), ONE);
    c.slide += normal * (into * depth / ONE) / ONE;
    c.second = max(c.second, min(c.deepest, depth));
    c.deepest = max(c.deepest, depth);
    c.joined = c.joined || joins;
  }
}

ivec2 offset(uint to, uint from) { return throngUnpack(throngPack(throngUnpack(to) - throngUnpack(from))); }

Crowd feel(uint self, uvec4 item, uint layer, uint layers, ivec2 want, uint tag, uint state) {
  Crowd c = Crowd(ivec2(0), ivec2(0), 0, 0, false, false);
  int radius = itemRadius(item.y), farthest = radius + widest;
  ivec2 low = cellOf(positionOf(item) - farthest), high = cellOf(positionOf(item) + farthest);
  ivec2 heading = (state & MOVING) != 0 ? ivec2(int(item.y << 8) >> 24, int(item.y) >> 24) : want / 16;
  ivec2 aside = stepOf((item.z * 0x9e3779b9u >> 29) + 1); // out of a neighbour in the very same place
  for (int y = low.y; layers != 0;) {
    uint theirs = findLSB(layers);
    uvec2 row = rowOf(theirs, y, low.x, high.x);
    // Few neighbours touch, so a cheap test picks them out, 32 at a time.
    for (uint first = row.x; first < row.y; first += 32) {
      uint close = 0;
      for (uint j = first; j < min(first + 32, row.y); j++) {
        ivec2 away = min(abs(offset(item.x, gridWord(j, 0))), farthest);
        close |= uint(dot2(away, away) < farthest * farthest && j != self) << j - first;
      }
      for (; close != 0; close &= close - 1) {
        uvec2 other = uvec2(gridWord(first + findLSB(close), 0), gridWord(first + findLSB(close), 1));
        ivec2 away = offset(item.x, other.x);
        int reach = radius + itemRadius(other.y);
        if (dot2(away, away) < reach * reach) meet(c, away == ivec2(0) ? aside : away, reach, other.y, theirs == layer, want, heading, tag, state);
      }
    }
    if (++y > high.y) {
      y = low.y;
      layers &= layers - 1;
    }
  }
  return c;
}

// A body within one cell's size touches only the cells around its nearest corner. It cannot enter a blocked one.
bool slideTo(inout ivec2 at, ivec2 to, int halfSide, int first) {
  ivec2 corner = to + ONE / 2 >> SHIFT, d = to - corner * ONE, gap = abs(d);
  bool onMap = corner == clamp(corner, ivec2(0), mapSize);
  int index = corner.y * (mapSize.x + 1) + corner.x, own = int(d.x >= 0) | int(d.y >= 0) << 1;
  uint blocked = onMap ? corners[first + (index >> 3)] >> (index & 7) * 4 & 15 : 15;
  if ((blocked >> (own ^ 1) & 1) != 0) gap.x = max(gap.x, halfSide);
  if ((blocked >> (own ^ 2) & 1) != 0) gap.y = max(gap.y, halfSide);
  if ((blocked >> (own ^ 3) & 1) != 0 && max(gap.x, gap.y) < halfSide) gap = gap.x >= gap.y ? ivec2(halfSide, gap.y) : ivec2(gap.x, halfSide);
  if ((blocked >> own & 1) == 0) at = corner * ONE + gap * ivec2(d.x >= 0 ? 1 : -1, d.y >= 0 ? 1 : -1);
  return blocked != 0;
}
