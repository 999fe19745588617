#version 450
// Fills the visible list, for all views.
#extension GL_GOOGLE_include_directive : require
#define THRONG_WRITES_VISIBLE
#include "cull.glsl"

layout(set = 1, binding = 6) readonly buffer Ranks { uint ranks[]; };
layout(binding = THRONG_AT_DRAW_COUNTS) readonly buffer DrawStarts { uint drawStarts[]; };

void main() {
  Share share = findShare();
  for (uint i = share.first; i < share.end; i++) {
    uint ranked = ranks[share.firstRank + i];
    if (ranked == THRONG_NONE) continue;
    uint p = candidate(share, i);
    uint draw = drawOf(share.view, p, primitiveMesh(p), ranked & (1 << LEVEL_BITS) - 1);
    throngVisible.slots[drawStarts[draw] + (ranked >> LEVEL_BITS)] = p;
  }
}
