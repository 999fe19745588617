#version 450
// Puts the units that an order names in their new groups.
#extension GL_GOOGLE_include_directive : require
#extension GL_KHR_memory_scope_semantics : require
#include "arena.glsl"

layout(set = 1, binding = OWN_BINDING) readonly buffer Transfers { Transfer transfers[]; };

void main() {
  if (throngItem() >= items) return;
  Transfer transfer = transfers[throngItem()];
  throngUnits[transfer.slot].group = transfer.group;
  throngUnits[transfer.slot].ordered = 0;
}
