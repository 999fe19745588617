#version 450
// Fills the lists of visible primitives and clusters. A cluster is visible only if its primitive is.
#extension GL_GOOGLE_include_directive : require
#define THRONG_WRITES_VISIBLE
#include "throng.glsl"
#include "cull.glsl"

layout(binding = THRONG_AT_DRAWS) readonly buffer Draws { Draw draws[]; };
layout(binding = THRONG_AT_RANKS) readonly buffer Ranks { uint ranks[]; };

void main() {
  uint i = throngItem();
  if (i < primitiveSlots() && ranks[i] != THRONG_NONE) throngVisible.slots[draws[drawOf(i)].firstInstance + ranks[i]] = i;
  if (clusterAlive(i) && ranks[clusterPrimitive(i)] != THRONG_NONE && inView(clusterBounds(i)))
    throngVisibleClusters.slots[atomicAdd(throngVisibleClusters.count, 1)] = i;
}
