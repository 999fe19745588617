#version 450
// Copies the units of some battles to the host. In a batch that is when they are over, so it also clears their arenas.
#extension GL_GOOGLE_include_directive : require
#extension GL_KHR_memory_scope_semantics : require
#include "arena.glsl"

layout(set = 1, binding = OWN_BINDING) writeonly buffer Report { uint count; layout(offset = 16) Unit report[]; };

void main() {
  uint i = throngItem();
  if (i >= items) return;
  uint slot = listedSlot(i);
  report[i] = throngUnits[slot];
  if (!ALONE) throngUnits[slot].health = 0;
  if (i == 0) count = items;
}
