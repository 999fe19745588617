#version 450
// Counts the living in the grid.
#extension GL_GOOGLE_include_directive : require
#extension GL_KHR_memory_scope_semantics : require
#define THRONG_FILLS_GRID
#include "arena.glsl"

void main() {
  if (throngItem() >= items) return;
  uint slot = enter(throngItem());
  Unit u = UNIT(slot);
  if (u.health > 0) gridReserve(firstSlot + slot, cellOf(u));
}
