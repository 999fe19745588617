#version 450
// Puts the living in the grid, with all that their neighbours need to know, and lists those that may have an enemy in reach.
#extension GL_GOOGLE_include_directive : require
#define THRONG_FILLS_GRID
#include "throng.glsl"
#include "neighbours.glsl"
#include "rules.glsl"

layout(set = 1, binding = 2) buffer Presence { uint presence[]; };
layout(set = 1, binding = 3) readonly buffer Near { uint near[]; }; // of the last frame, with a margin for that
layout(set = 1, binding = 4) buffer Fighters LIST(fighters);
layout(set = 1, binding = 5) buffer Events LIST(events);

void main() {
  uint slot;
  if (!nextSlot(slot)) return;
  if (units[slot].health <= 0) {
    gridSkip(slot);
    APPEND(events, slot);
    return;
  }
  ivec2 position = units[slot].position;
  uint kind = units[slot].kind, state = units[slot].state, layer = layerOf(kind);
  bool moving = (state & MOVING) != 0;
  uint stance = moving ? ON_THE_MOVE : (state & (ENGAGED | HOLDING)) != 0 ? FIRM : RESTING, detail = 0;
  if (moving) {
    ivec2 heading = throngUnpack(units[slot].heading) / 16;
    detail = heading.x & 0xff | (heading.y & 0xff) << 8;
  } else if ((state & ARRIVED) != 0) {
    detail = units[slot].lane;
  }
  gridInsertAt(slot, indexOf(cellOf(position), layer),
               uvec4(throngPack(position), radiusOf(kind) | stance << 14 | detail << 16, slot, throngPack(position >> 16)));

  int block = blockOf(position);
  uint bits = 1u << layer | (moving ? ANY_MOVING : 0);
  if ((presence[block] & bits) != bits) atomicOr(presence[block], bits);
  if ((fresh | state & ENGAGED | near[block] & ~ANY_MOVING & ~teamLayers(layer)) != 0) APPEND(fighters, slot);
}
