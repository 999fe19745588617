#version 450
// Lays the draws end to end in the visible list, and clears the tallies for the next frame.
#extension GL_GOOGLE_include_directive : require
#define THRONG_VISIBLE
#include "throng.glsl"
#include "cull.glsl"

layout(binding = 24) buffer Draws { Draw draws[]; };
layout(binding = 28) buffer Tallies { uint tallies[]; };

void main() {
  if (throngItem() != 0) return;
  uint total = 0;
  for (uint d = 0; d < drawCount; d++) {
    draws[d].firstInstance = total;
    draws[d].instanceCount = tallies[d];
    total += tallies[d];
    tallies[d] = 0;
  }
  uvec2 groups = throngGroups(total);
  throngVisible.x = groups.x;
  throngVisible.y = groups.y;
  throngVisible.z = 1;
  throngVisible.count = total;
  throngVisibleClusters.count = 0;
}
