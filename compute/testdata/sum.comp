#version 450
// Adds a weight for each slot that the pass runs over.
#extension GL_GOOGLE_include_directive : require
#include "throng.glsl"

layout(push_constant) uniform Constants { uint weight; ivec2 unused; float alsoUnused; };
layout(set = 1, binding = 0) buffer Sums { uint total; uint slotTotal; };

void main() {
  uint slot;
  if (!nextSlot(slot)) return;
  atomicAdd(total, weight);
  atomicAdd(slotTotal, slot);
}
