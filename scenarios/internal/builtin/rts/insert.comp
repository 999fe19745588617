#version 450
// Puts the living in the grid, with all that their neighbours need to know of them.
#extension GL_GOOGLE_include_directive : require
#define THRONG_FILLS_GRID
#include "throng.glsl"
#include "neighbours.glsl"
#include "rules.glsl"

layout(set = 1, binding = 2) buffer Presence { uint presence[]; }; // by block, a bit for each faction

void main() {
  uint slot;
  if (!nextSlot(slot)) return;
  if (units[slot].health <= 0) {
    gridSkip(slot);
    return;
  }
  ivec2 position = units[slot].position;
  uint faction = units[slot].faction;
  gridInsert(slot, cellOf(position), uvec4(position, slot, faction | types[units[slot].type].radius << 8));
  int block = blockIndex(blockOf(position));
  if ((presence[block] >> faction & 1) == 0) atomicOr(presence[block], 1 << faction);
}
