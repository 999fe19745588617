#version 450
// Puts the living in the grid, with all that their neighbours need to know.
#extension GL_GOOGLE_include_directive : require
#extension GL_KHR_memory_scope_semantics : require
#define THRONG_FILLS_GRID
#include "arena.glsl"

void main() {
  if (throngItem() >= items) return;
  uint slot = enter(throngItem());
  Unit u = UNIT(slot);
  if (u.health > 0) gridSetItem(gridIndexOf(firstSlot + slot), itemOf(neighbourOf(slot, u)));
}
