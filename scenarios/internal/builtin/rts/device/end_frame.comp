#version 450
// Tells the host which battles were busy, and empties the lists.
#extension GL_GOOGLE_include_directive : require
#extension GL_KHR_memory_scope_semantics : require
#include "arena.glsl"

layout(set = 1, binding = OWN_BINDING) buffer Busy { uint busyCount; layout(offset = 16) uint busyArenas[]; };

#define EMPTY(list) list.x = list.count = 0

void main() {
  uint i = throngItem();
  if (i >= items) return;
  if (arenas[i].busyAt == frameNumber() - arenas[i].firstStep + 1) busyArenas[atomicAdd(busyCount, 1)] = i;
  if (i != 0) return;
  EMPTY(seekers);
  EMPTY(fighters);
  EMPTY(victims);
  EMPTY(shown);
}
