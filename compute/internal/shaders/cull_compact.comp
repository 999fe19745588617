#version 450
// Fills a view's part of the visible list.
#extension GL_GOOGLE_include_directive : require
#define THRONG_WRITES_VISIBLE
#include "cull.glsl"

layout(set = 1, binding = 6) readonly buffer Ranks { uint ranks[]; };
layout(binding = THRONG_AT_DRAW_COUNTS) readonly buffer DrawStarts { uint drawStarts[]; };

void main() {
  uint i = throngItem();
  if (i >= candidateCount()) return;
  uint rank = ranks[i];
  if (rank == THRONG_NONE) return;
  uint p = candidate(i);
  throngVisible.slots[drawStarts[drawOf(p, rank & (1 << LEVEL_BITS) - 1)] + (rank >> LEVEL_BITS)] = p;
}
