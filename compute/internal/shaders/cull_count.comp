#version 450
// Gives each visible primitive its rank within its draw.
#extension GL_GOOGLE_include_directive : require
#include "throng.glsl"
#include "cull.glsl"

layout(binding = THRONG_AT_RANKS) writeonly buffer Ranks { uint ranks[]; };
layout(binding = THRONG_AT_DRAW_COUNTS) buffer DrawCounts { uint drawCounts[]; };

void main() {
  uint p = throngItem();
  if (p >= primitiveSlots()) return;
  ranks[p] = primitiveAlive(p) && inView(worldBounds(p)) ? atomicAdd(drawCounts[drawOf(p)], 1) : THRONG_NONE;
}
