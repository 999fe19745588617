#version 450
// Has each listed unit fire at its target, or set out after it.
#extension GL_GOOGLE_include_directive : require
#extension GL_KHR_memory_scope_semantics : require
#include "arena.glsl"

void main() {
  if (throngItem() >= fighters.count) return;
  uint slot = enter(fighters.slots[throngItem()]);
  Unit u = UNIT(slot);
  fight(slot, u, types[u.type]);
  UNIT(slot).flags = u.flags;
  UNIT(slot).heading = u.heading;
  UNIT(slot).aim = u.aim;
  UNIT(slot).target = u.target;
  UNIT(slot).closest = u.closest;
  UNIT(slot).readyAt = u.readyAt;
  UNIT(slot).reloadCarry = u.reloadCarry;
  UNIT(slot).stuck = u.stuck;
  UNIT(slot).detour = u.detour;
}
