#version 450
// Gives the host each query's count or distance, in the first of the hits, and each ray's primitive.
#extension GL_GOOGLE_include_directive : require
#include "query.glsl"

void main() {
  uint q = throngItem();
  if (q >= count) return;
  hits[q] = uvec4(tallies[q][0]);
  if (q >= firstRay && tallies[q][1] != 0) writeHit(queries[q].firstHit, ~tallies[q][1]);
}
