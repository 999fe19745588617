#version 450
// Derives the chunks of long cluster spans, if their primitives are on the changed list.
#extension GL_GOOGLE_include_directive : require
#include "derive.glsl"

layout(push_constant) uniform Constants { uint count; uint stamp; };
layout(binding = THRONG_AT_STAMPS) readonly buffer Stamps { uint stamps[]; };
layout(set = 1, binding = 0) readonly buffer Chunks { uvec2 chunks[]; };

void main() {
  uint i = throngItem() / CHUNK_LANES, lane = throngItem() % CHUNK_LANES;
  if (i >= count) return;
  uvec2 chunk = chunks[i];
  uint p = clusterPrimitive(chunk.x);
  if (stamps[p] == stamp) deriveClusters(transpose(throngTransforms[p]), chunk.x + lane, chunk.x + chunk.y, CHUNK_LANES);
}
