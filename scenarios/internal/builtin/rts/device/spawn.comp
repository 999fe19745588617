#version 450
// Puts the frame's new units in their slots.
#extension GL_GOOGLE_include_directive : require
#extension GL_KHR_memory_scope_semantics : require
#include "arena.glsl"

layout(set = 1, binding = OWN_BINDING) readonly buffer Arrivals { Arrival arrivals[]; };

void main() {
  if (throngItem() >= items) return;
  Arrival arrival = arrivals[throngItem()];
  throngUnits[arrival.slot] = arrival.unit;
  allHits[arrival.slot] = Hits(0, 0, 0, 0);
}
