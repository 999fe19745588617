#version 450
// Chooses targets. Few units do in any frame, so they have a list of their own, and no lane idles through another's search.
#extension GL_GOOGLE_include_directive : require
#extension GL_KHR_memory_scope_semantics : require
#include "arena.glsl"

void main() {
  if (throngItem() >= seekers.count) return;
  uint slot = enter(seekers.slots[throngItem()]);
  Unit u = UNIT(slot);
  bool hadTarget = u.target != NOBODY;
  seek(slot, u, types[u.type]);
  if (!hadTarget && u.target != NOBODY) APPEND(fighters, slot);
  UNIT(slot).flags = u.flags;
  UNIT(slot).target = u.target;
  UNIT(slot).closest = u.closest;
}
