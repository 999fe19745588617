// How a unit keeps out of its neighbours and the walls.
layout(set = 1, binding = 7) readonly buffer Corners { uint corners[]; };
layout(set = 1, binding = 8) readonly buffer Spots { uvec4 spots[]; };

struct Crowd {
  ivec2 push, slide;
  int deepest, second; // how far the two worst of those in its way hold it up
  bool disturbed, joined;
};

void holdUp(inout Crowd c, ivec2 normal, int depth, ivec2 want, bool joins) {
  int into = -dot2(normal, want) / ONE;
  if (into <= 0) return;
  c.slide += normal * (into * depth / ONE) / ONE;
  c.second = max(c.second, min(c.deepest, depth));
  c.deepest = max(c.deepest, depth);
  c.joined = c.joined || joins;
}

// Each case only picks a way and a share of the overlap, so that all of them take one push.
void meet(inout Crowd c, ivec2 away, int reach, uint other, bool friendly, ivec2 want, ivec2 heading, uint tag, uint state) {
  const int HALF = SHIFT + 1, QUARTER = SHIFT + 2, EIGHTH = SHIFT + 3, NOTHING = 31; // as shifts
  int size = max(root(dot2(away, away)), 1), excess = max(reach - size - (reach >> 3), 0), share = NOTHING;
  ivec2 normal = over(away, size), way = normal, theirs = ivec2(int(other << 8) >> 24, int(other) >> 24);
  uint stance = other >> 14 & 3;
  bool moves = stance == ON_THE_MOVE, stands = want == ivec2(0), joins = !moves && tag != 0 && other >> 16 == tag;
  if (stands) {
    share = moves ? ((state & ENGAGED) == 0 ? HALF : NOTHING) : (state & CALM) != CALM ? QUARTER : NOTHING;
    way += moves ? left(normal) / 2 : ivec2(0);
    c.disturbed = c.disturbed || share == HALF && excess > 0;
  } else if (moves && dot2(away, heading + theirs) >= 0) {
    share = (state & NEAR_WALL) == 0 ? EIGHTH : NOTHING;
    way += dot2(heading, theirs) < 0 ? left(normal) : ivec2(0);
  } else if (stance != RESTING || joins || !friendly) {
    share = HALF;
    holdUp(c, normal, min(divide(8 * ONE * (reach - size), reach), ONE), want, joins);
  }
  c.push += sign(way) * (abs(way) * excess >> share);
}

// Two rows of cells are searched as one list: invocations that run side by side then differ less in their work.
// Each row is widened to whole quads of spots. The first so many entries of the list are the upper row's.
struct Rows { uvec2 upper, lower; uint split, count; };

uint widened(uvec2 row) { return row.x == row.y ? 0 : (row.y + 3 & ~3u) - (row.x & ~3u); }

Rows rowsOf(uint layer, int y, ivec2 low, ivec2 high) {
  uvec2 upper = rowOf(layer, y, low.x, high.x), lower = y < high.y ? rowOf(layer, y + 1, low.x, high.x) : uvec2(0);
  return Rows(upper, lower, widened(upper), widened(upper) + widened(lower));
}

// What to add to an entry of the list to get its item, in the upper and the lower row.
uvec2 basesOf(Rows rows) { return uvec2(rows.upper.x & ~3u, (rows.lower.x & ~3u) - rows.split); }
uint itemOf(Rows rows, uint entry) { return entry + (entry < rows.split ? basesOf(rows).x : basesOf(rows).y); }

// A bit for each of 32 items from the first on, if it is in the row.
uint within(uvec2 row, uint first) {
  ivec2 ends = clamp(ivec2(row - first), 0, 32);
  uvec2 below = (uvec2(1) << ends / 2 << ends - ends / 2) - 1;
  return below.y - below.x;
}

uint bitsOf(bvec4 b) { return uint(b.x) | uint(b.y) << 1 | uint(b.z) << 2 | uint(b.w) << 3; }

// Few neighbours touch, so a cheap test picks them out, 32 at a time. The halves of a spot are subtracted at once,
// and the borrow between them is within the margin. If only one of a unit's own layer is just where it is, that is itself.
uint closeAmong(Rows rows, uint from, bool ownLayer, uint here, int farthest) {
  uint close = 0, same = 0, count = min(rows.count - from, 32), i = 0;
  do {
    ivec4 offsets = ivec4(spots[itemOf(rows, from + i) / 4] - here), x = offsets << 16 >> 16, y = offsets >> 16;
    uint bits = bitsOf(lessThan(x * x + y * y, ivec4((farthest + 1) * (farthest + 1))));
    if (bits != 0) {
      close |= bits << i;
      same |= bitsOf(equal(offsets, ivec4(0))) << i;
    }
  } while ((i += 4) < count);
  uvec2 firsts = basesOf(rows) + from;
  close &= within(rows.upper, firsts.x) | within(rows.lower, firsts.y);
  return ownLayer && rows.count <= 32 && bitCount(close & same) == 1 ? close & ~same : close;
}

// The loops test at their ends: a test at the top would cost lavapipe one more pass through the body. Such a loop
// must set its results within an `if`, or SwiftShader overwrites them in the lanes that have left it.
Crowd feel(uint slot, ivec2 position, int radius, ivec2 heading, uint layer, uint layers, ivec2 want, uint tag, uint state) {
  Crowd c = Crowd(ivec2(0), ivec2(0), 0, 0, false, false);
  int farthest = radius + widest;
  int row = 0;
  if (layers != 0) do {
    ivec2 low = cellOf(position - farthest), high = cellOf(position + farthest);
    int y = low.y + row;
    bool last = y + 2 > high.y;
    uint theirs = findLSB(layers), from = 0;
    Rows rows = rowsOf(theirs, y, low, high);
    do {
      uint close = closeAmong(rows, from, theirs == layer, throngPack(position), farthest);
      if (close != 0) do {
        uvec4 other = gridItem(itemOf(rows, from + findLSB(close)));
        ivec2 away = position - ivec2(other);
        int reach = radius + itemRadius(other.z);
        ivec2 aside = stepOf((slot * 0x9e3779b9u >> 29) + 1); // out of a neighbour in the very same place
        if (other.w != slot && dot2(away, away) < reach * reach) meet(c, away == ivec2(0) ? aside : away, reach, other.z, theirs == layer, want, heading, tag, state);
      } while ((close &= close - 1) != 0);
    } while ((from += 32) < rows.count);
    row += 2;
    if (last) {
      row = 0;
      layers &= layers - 1;
    }
  } while (layers != 0);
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
