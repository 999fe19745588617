#version 450
// Writes each draw from the prefix sum of the counts. All views share the visible list, and its head is the first's.
#extension GL_GOOGLE_include_directive : require
#define THRONG_WRITES_VISIBLE
#include "cull.glsl"

struct Draw { uint indexCount, instanceCount, firstIndex; int vertexOffset; uint firstInstance; };

layout(binding = THRONG_AT_DRAWS) writeonly buffer Draws { Draw draws[]; };
layout(binding = THRONG_AT_DRAW_COUNTS) readonly buffer DrawStarts { uint drawStarts[]; };

void main() {
  uint d = throngItem();
  if (d < allDraws) {
    draws[d].firstInstance = drawStarts[d];
    draws[d].instanceCount = drawStarts[d + 1] - drawStarts[d];
  }
  if (d != 0) return;
  uvec2 groups = throngGroups(drawStarts[drawsInView]);
  throngVisible.x = groups.x;
  throngVisible.y = groups.y;
  throngVisible.z = 1;
  throngVisible.count = drawStarts[drawsInView];
  throngVisibleClusters.count = 0;
}
