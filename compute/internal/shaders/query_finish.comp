#version 450
// Gives the host each query's tally in the first of the hits, and the primitives that are still in the tallies.
// A query's parts share its list.
#extension GL_GOOGLE_include_directive : require
#include "query.glsl"

// In a ray's list, each hit is followed by its distance.
void writeListed(uint q, Query query, uint i) {
  uint listed = tallies[query.list + i];
  if (q >= firstRegion) {
    writeHit(query.firstHit + i, tallies[listed] - 1);
    return;
  }
  writeHit(query.firstHit + 2 * i, listed - 1);
  hits[query.firstHit + 2 * i + 1] = uvec4(0, floatBitsToUint(distanceAlong(query, listed - 1)), 0, 0);
}

void main() {
  uint q = first + throngItem() / parts, part = throngItem() % parts;
  if (q >= count) return;
  Query query = queries[q];
  uint tally = tallies[q];
  bool isOutgrown = q >= firstRegion && tally > query.limit;
  uint listed = query.list == 0 || isOutgrown ? 0 : min(tally, query.limit);
  for (uint i = part; i < listed; i += parts) writeListed(q, query, i);
  if (part != 0) return;

  float away = 0;
  if (q >= firstRay && q < firstNearest && tally != 0) {
    writeHit(query.firstHit, tally - 1);
    away = distanceAlong(query, tally - 1);
  }
  hits[q] = uvec4(tally, floatBitsToUint(away), 0, 0);
}
