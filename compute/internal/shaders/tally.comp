#version 450
// Gives each visible primitive its rank within its draw.
#extension GL_GOOGLE_include_directive : require
#include "throng.glsl"
#include "cull.glsl"

layout(binding = 27) writeonly buffer Ranks { uint ranks[]; };
layout(binding = 28) buffer Tallies { uint tallies[]; };

void main() {
  uint p = throngItem();
  if (p >= primitiveSlots()) return;
  ranks[p] = primitiveAlive(p) && inView(worldBounds(p)) ? atomicAdd(tallies[drawOf(p)], 1) : THRONG_NONE;
}
