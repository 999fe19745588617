#version 450
// Each listed unit aims at the nearest enemy that it can hit, and fires if it has reloaded. Harm adds up in any order.
#extension GL_GOOGLE_include_directive : require
#include "throng.glsl"
#include "neighbours.glsl"
#include "rules.glsl"

layout(set = 1, binding = 2) readonly buffer Near { uint near[]; };
layout(set = 1, binding = 3) readonly buffer Fighters LIST(fighters);
layout(set = 1, binding = 4) buffer Harms { Harm harms[]; };

const uint LETHAL = 1 << 30; // more than any health, and a sum passes it before it wraps

// Squares are of 256ths of a cell, so that the longest reach fits.
int square(int size) { return (size >> 2) * (size >> 2); }

int apart(ivec2 a, ivec2 b) {
  ivec2 d = min(abs(a - b) >> 2, 0x7fff);
  return dot2(d, d);
}

// Rows are taken from the middle outwards, and each find narrows the search. A tie goes to the lower slot.
uint nearest(ivec2 position, uint layers, int reach, int minReach, out ivec2 found) {
  uint target = THRONG_NONE;
  int best = 0x7fffffff, bound = reach + widest + 4, middle = position.y >> cellShift;
  for (found = position; layers != 0; layers &= layers - 1) {
    for (int k = 0; (k - 1 >> 1 << cellShift) <= bound; k++) {
      int y = middle + ((k & 1) != 0 ? k + 1 >> 1 : -(k >> 1));
      ivec2 low = cellOf(position - bound), high = cellOf(position + bound);
      uvec2 row = y < low.y || y > high.y ? uvec2(0) : rowOf(findLSB(layers), y, low.x, high.x);
      for (uint j = row.x; j < row.y; j++) {
        uvec4 other = gridItem(j);
        int away = apart(position, ivec2(other)), radius = itemRadius(other.z);
        if (away <= square(reach + radius) && (minReach == 0 || away >= square(minReach + radius)) && (away < best || away == best && other.w < target)) {
          best = away;
          target = other.w;
          found = ivec2(other);
        }
      }
      bound = min(bound, 4 * root(best) + 8);
    }
  }
  return target;
}

void hit(uint target, uint damage, uint by) {
  if (atomicAdd(harms[target].damage, damage) + damage >= LETHAL) harms[target].lethal = 1;
  atomicMax(harms[target].by, ~by);
}

void splash(ivec2 centre, int radius, uint layers, uint damage, uint by) {
  ivec2 low = cellOf(centre - radius - widest - 4), high = cellOf(centre + radius + widest + 4);
  for (; layers != 0; layers &= layers - 1) {
    for (int y = low.y; y <= high.y; y++) {
      uvec2 row = rowOf(findLSB(layers), y, low.x, high.x);
      for (uint j = row.x; j < row.y; j++) {
        uvec4 other = gridItem(j);
        if (apart(centre, ivec2(other)) <= square(radius + itemRadius(other.z))) hit(other.w, damage, by);
      }
    }
  }
}

void main() {
  if (throngItem() >= fighters.count) return;
  uint slot = fighters.slots[throngItem()];
  Body body = bodyOf(slot);
  uint kind = body.kind, state = body.state, type = typeOf(kind);
  ivec2 position = body.position, found;
  uint enemies = types[type].targets & near[blockOf(position)] & ~teamLayers(layerOf(kind));
  int radius = radiusOf(kind), minRange = types[type].minRange;
  if ((state & (IGNORING | MARCHING)) == (IGNORING | MARCHING)) enemies = 0;
  uint target = nearest(position, enemies, types[type].range + radius, minRange == 0 ? 0 : minRange + radius, found);
  if (target == THRONG_NONE && (state & ENGAGED) == 0) return;

  uint aim = target == THRONG_NONE ? units[slot].HEADING : found == position ? units[slot].aim : throngPack(direction(found - position));
  state = state & ~ENGAGED | (target == THRONG_NONE ? 0 : ENGAGED) | (aim == units[slot].aim ? 0 : AIMED);
  units[slot].aim = aim;
  uint frame = frameNumber(), readyAt = units[slot].readyAt, damage = types[type].damage;
  if (target != THRONG_NONE && frame >= readyAt && damage > 0) {
    uint carry = types[type].reloadPart + (frame == readyAt ? (state & CARRY) >> CARRY_SHIFT : 0);
    units[slot].readyAt = frame + types[type].reload + (carry >> 8);
    units[slot].squad = units[slot].squad & 0xffffff | root(apart(position, found)) >> 7 << 24;
    state = state & ~CARRY | carry << CARRY_SHIFT & CARRY;
    if (types[type].splash == 0) hit(target, damage, slot);
    else splash(found, types[type].splash, enemies, damage, slot);
  }
  units[slot].STATE = state;
}
