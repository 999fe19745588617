#version 450
// Deals the frame's damage, and reports the deaths.
#extension GL_GOOGLE_include_directive : require
#extension GL_KHR_memory_scope_semantics : require
#include "arena.glsl"

layout(set = 1, binding = OWN_BINDING) buffer Kills { uint killCount; layout(offset = 16) Kill kills[]; }; // with room for everyone

void main() {
  if (throngItem() >= victims.count) return;
  uint slot = enter(victims.slots[throngItem()]);
  Unit u = UNIT(slot);
  uint shooter = suffer(slot, u, types[u.type]);
  UNIT(slot).health = u.health;
  UNIT(slot).stillSince = u.stillSince;
  if (u.health == 0) kills[atomicAdd(killCount, 1)] = Kill(firstSlot + slot, shooter);
}
