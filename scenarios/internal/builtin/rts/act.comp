#version 450
// Each living unit picks a target, fires and moves. It sees the others only through the grid, as
// they were, and what it does to them adds up in any order.
#extension GL_GOOGLE_include_directive : require
#include "throng.glsl"
#include "neighbours.glsl"
#include "rules.glsl"

struct Order { ivec2 goal; int field, unused; };

layout(set = 1, binding = 2) readonly buffer Presence { uint presence[]; };
layout(set = 1, binding = 3) buffer Harms { Harm harms[]; };
layout(set = 1, binding = 4) readonly buffer Orders { Order orders[]; };
layout(set = 1, binding = 5) readonly buffer Ground { uint open[]; };
layout(set = 1, binding = 6) readonly buffer Fields { uint ways[]; };

const uint STRAIGHT = 9;
const ivec2 STEPS[8] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}, {1, 1}, {-1, 1}, {-1, -1}, {1, -1}};

// Exact, whatever the device's square root is off by.
int root(int n) {
  uint r = uint(sqrt(float(n)));
  r -= uint(r * r > uint(n));
  return int(r + uint((r + 1) * (r + 1) <= uint(n)));
}

int square(ivec2 v) { return v.x * v.x + v.y * v.y; }

ivec2 direction(ivec2 v) {
  v /= 1 << max(findMSB(max(abs(v.x), abs(v.y))) - 13, 0);
  return v * ONE / max(root(square(v)), 1);
}

bool isOpen(ivec2 position) {
  ivec2 cell = position >> SHIFT;
  if (any(lessThan(cell, ivec2(0))) || any(greaterThanEqual(cell, mapSize))) return false;
  int at = cell.y * mapSize.x + cell.x;
  return (open[at >> 5] >> (at & 31) & 1) != 0;
}

bool enemyIsNear(ivec2 position, uint faction, int range) {
  ivec2 low = blockOf(position - range), high = blockOf(position + range);
  uint seen = 0;
  for (int y = low.y; y <= high.y; y++)
    for (int x = low.x; x <= high.x; x++) seen |= presence[blockIndex(ivec2(x, y))];
  return (seen & ~(1u << faction)) != 0;
}

uint nearestEnemy(ivec2 position, uint faction, int range, out ivec2 towards) {
  uint target = THRONG_NONE;
  int best = range * range;
  towards = ivec2(0);
  if (!enemyIsNear(position, faction, range)) return target;
  ivec3 low = cellOf(position - range), high = cellOf(position + range);
  for (int y = low.y; y <= high.y; y++) {
    uvec2 row = gridRow(ivec3(low.x, y, 0), high.x);
    for (uint j = row.x; j < row.y; j++) {
      uvec4 other = gridItem(j);
      ivec2 d = ivec2(other.xy) - position;
      if ((other.w & 0xff) == faction || max(abs(d.x), abs(d.y)) > range) continue;
      if (square(d) < best || square(d) == best && other.z < target) {
        best = square(d);
        target = other.z;
        towards = d;
      }
    }
  }
  return target;
}

ivec2 flowDirection(ivec2 position, uint faction) {
  Order order = orders[faction];
  if (order.field < 0) return ivec2(0);
  ivec2 cell = position >> SHIFT;
  int at = cell.y * mapSize.x + cell.x;
  uint way = ways[order.field + (at >> 3)] >> ((at & 7) * 4) & 15;
  if (way == 0) return ivec2(0);
  return direction((way == STRAIGHT ? order.goal : cell + STEPS[way - 1]) * ONE + ONE / 2 - position);
}

// The push out of the neighbours, and in z how far those ahead hold the unit up.
ivec3 separate(ivec2 position, uint slot, int radius, ivec2 want) {
  ivec3 result = ivec3(0), low = cellOf(position - radius - widest), high = cellOf(position + radius + widest);
  for (int y = low.y; y <= high.y; y++) {
    uvec2 row = gridRow(ivec3(low.x, y, 0), high.x);
    for (uint j = row.x; j < row.y; j++) {
      uvec4 other = gridItem(j);
      ivec2 d = position - ivec2(other.xy);
      int reach = radius + int(other.w >> 8);
      if (other.z == slot || max(abs(d.x), abs(d.y)) >= reach || square(d) >= reach * reach) continue;
      if (d == ivec2(0)) d.x = slot < other.z ? -1 : 1;
      int apart = root(square(d)), overlap = reach - apart;
      result.xy += d * overlap / (3 * apart);
      if (d.x * want.x + d.y * want.y < 0) result.z = max(result.z, 4 * ONE * overlap / reach);
    }
  }
  return result;
}

void main() {
  uint i = throngItem();
  if (i >= gridCount()) return;
  uint slot = gridItem(i).z;
  Unit u = units[slot];
  Type type = types[u.type];

  ivec2 towards, want = ivec2(0);
  uint target = nearestEnemy(u.position, u.faction, type.range, towards);
  u.reload = max(u.reload - 1, 0);
  if (target == THRONG_NONE) {
    want = flowDirection(u.position, u.faction);
    if (want != ivec2(0)) u.heading = want;
    u.aim = u.heading;
  } else {
    if (towards != ivec2(0)) u.aim = direction(towards);
    if (u.reload == 0 && type.damage > 0) {
      u.reload = type.reload;
      atomicAdd(harms[target].damage, type.damage);
      atomicMax(harms[target].by, ~slot);
    }
  }

  ivec3 separation = separate(u.position, slot, type.radius, want);
  ivec2 step = clamp(want * type.speed / ONE * max(ONE - separation.z, 0) / ONE + separation.xy, 1 - ONE, ONE - 1);
  if (isOpen(u.position + ivec2(step.x, 0))) u.position.x += step.x;
  if (isOpen(u.position + ivec2(0, step.y))) u.position.y += step.y;
  units[slot] = u;
}
