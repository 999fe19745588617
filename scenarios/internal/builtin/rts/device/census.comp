#version 450
// Tells the host where the units of some battles stand, for the fields that hunters follow.
#extension GL_GOOGLE_include_directive : require
#extension GL_KHR_memory_scope_semantics : require
#include "arena.glsl"

layout(set = 1, binding = OWN_BINDING) writeonly buffer Census { uint count; layout(offset = 16) ivec2 positions[]; };

void main() {
  uint i = throngItem();
  if (i >= items) return;
  Unit u = throngUnits[listedSlot(i)];
  positions[i] = u.health > 0 ? u.position : ivec2(-1);
  if (i == 0) count = items;
}
