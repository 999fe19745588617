#version 450
// Has each unit take up any new order, and find its leg.
#extension GL_GOOGLE_include_directive : require
#extension GL_KHR_memory_scope_semantics : require
#include "arena.glsl"

void main() {
  if (throngItem() >= items) return;
  uint slot = enter(listedSlot(throngItem()));
  Unit u = UNIT(slot);
  if (u.health <= 0) return;
  enlist(u, types[u.type]);
  UNIT(slot) = u;
}
