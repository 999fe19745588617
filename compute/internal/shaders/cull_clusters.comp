#version 450
// Lists the clusters in the main view, from its visible primitives. Long spans are put off, in chunks, for a second dispatch.
#extension GL_GOOGLE_include_directive : require
#define THRONG_WRITES_VISIBLE
#include "cull.glsl"

layout(set = 1, binding = 6) buffer Chunks { uint x, y, z, count; uvec2 spans[]; } chunks;

void listClusters(View view, uint first, uint end, uint step) {
  vec3 offset = has(OFFSETS) ? worldOffset(clusterPrimitive(first)) : vec3(0);
  for (uint c = first; c < end; c += step)
    if (sees(view, throngSwept(throngWorldClusters[c].bounds, offset))) throngVisibleClusters.slots[atomicAdd(throngVisibleClusters.count, 1)] = c;
}

void putOff(uvec2 span) {
  uint count = (span.y + CHUNK - 1) / CHUNK, at = atomicAdd(chunks.count, count);
  for (uint i = 0; i < count; i++) chunks.spans[at + i] = span.x + uvec2(i * CHUNK, min((i + 1) * CHUNK, span.y));
  atomicMax(chunks.x, (at + count) * CHUNK_LANES / (rows * gl_WorkGroupSize.x) + 1);
}

void main() {
  View view = views[0];
  uint i = throngItem() / (has(OF_CHUNKS) ? CHUNK_LANES : 1);
  if (i >= (has(OF_CHUNKS) ? chunks.count : visiblePrimitiveCount())) return;
  if (has(OF_CHUNKS)) {
    uint first = chunks.spans[i].x + throngItem() % CHUNK_LANES;
    if (first < chunks.spans[i].y) listClusters(view, first, chunks.spans[i].y, CHUNK_LANES);
    return;
  }
  uvec2 span = throngClusterSpans[visiblePrimitive(i)];
  if (span.y > CHUNK) putOff(span);
  else if (span.y > 0) listClusters(view, span.x, span.x + span.y, 1);
}
