#version 450
// Finds the box round those of each formation who have a new order.
#extension GL_GOOGLE_include_directive : require
#extension GL_KHR_memory_scope_semantics : require
#include "arena.glsl"

void main() {
  if (throngItem() >= items) return;
  uint slot = enter(listedSlot(throngItem()));
  Unit u = UNIT(slot);
  if (u.health > 0) measure(u);
}
