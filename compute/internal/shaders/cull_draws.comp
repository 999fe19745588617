#version 450
// Lays the draws end to end in the visible list, and clears their counts for the next frame.
#extension GL_GOOGLE_include_directive : require
#define THRONG_WRITES_VISIBLE
#include "throng.glsl"
#include "cull.glsl"

layout(binding = THRONG_AT_DRAWS) buffer Draws { Draw draws[]; };
layout(binding = THRONG_AT_DRAW_COUNTS) buffer DrawCounts { uint drawCounts[]; };

void main() {
  if (throngItem() != 0) return;
  uint total = 0;
  for (uint d = 0; d < drawCount; d++) {
    draws[d].firstInstance = total;
    draws[d].instanceCount = drawCounts[d];
    total += drawCounts[d];
    drawCounts[d] = 0;
  }
  uvec2 groups = throngGroups(total);
  throngVisible.x = groups.x;
  throngVisible.y = groups.y;
  throngVisible.z = 1;
  throngVisible.count = total;
  throngVisibleClusters.count = 0;
}
