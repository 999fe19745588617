#version 450
// Searches the scene for boxes and frustums, and for spheres that take each actor once.
#extension GL_GOOGLE_include_directive : require
#define ASKS_FOR_LAYERS
#include "query_search.glsl"
#include "query_frustum.glsl"

// From the region's box to another.
float gapTo(Query region, vec3 low, vec3 high) { return length(max(max(low - region.direction, region.origin - high), 0)); }

bool mayReach(uint q, Query region, Box box) {
  // A plain box is only compared with, so that far corners, which stand for no limit, add no rounding.
  float size = region.reach == 0 ? 0 : largest(abs(region.origin));
  vec3 low, high;
  if (!cornersOf(box, size, low, high) || gapTo(region, low, high) > region.reach) return false;
  return region.frustum == THRONG_NONE || boxMayReachFrustum(low - region.origin, high - region.origin);
}

// The table is at most half full, so a search fails with odds of one in 2 to the power of this.
const uint MAX_PROBES = 32;

// After a region's list comes a hash table by actor. Its size is the first power of two from twice the limit on.
uint entryOf(Query region, uint actor, uint probe) {
  uint bits = findMSB(region.limit - 1) + 2;
  uint start = scramble(actor) >> (31 - bits);
  uint stride = scramble(~actor) >> (31 - bits) | 1;
  return region.list + region.limit + (start + probe * stride & (1u << bits) - 1);
}

// An entry keeps the lowest of its actor's primitives so far, and the list says which are in use. It is false if none is free.
bool enterActor(uint q, Query region, uint p) {
  uint actor = primitiveActor(p);
  for (uint probe = 0; probe < MAX_PROBES; probe++) {
    uint entry = entryOf(region, actor, probe);
    uint held = atomicCompSwap(tallies[entry], 0, p + 1);
    if (held == 0) {
      uint at = atomicAdd(tallies[q], 1);
      if (at < region.limit) tallies[region.list + at] = entry;
      return true;
    }
    if (primitiveActor(held - 1) == actor) {
      if (p + 1 < held) atomicMin(tallies[entry], p + 1);
      return true;
    }
  }
  return false;
}

// Past the limit it counts primitives, which are no fewer than their actors, and the host asks again with that much room.
void addActor(uint q, Query region, uint p) {
  if (loadTally(q) <= region.limit) {
    if (enterActor(q, region, p)) return;
    atomicMax(tallies[q], region.limit);
  }
  atomicAdd(tallies[q], 1);
}

void visit(uint q, Query region, uint p, vec4 sphere) {
  if (gapTo(region, sphere.xyz, sphere.xyz) - sphere.w > region.reach) return;
  if (region.frustum != THRONG_NONE && !reachesFrustum(region.frustum, vec4(sphere.xyz - region.origin, sphere.w))) return;
  if (region.list == 0) addHit(q, region, p);
  else addActor(q, region, p);
}

void main() {
  uint q = ownQuery();
  if (q >= count) return;
  Query region = queries[q];
  if (region.frustum != THRONG_NONE) loadPlanes(region.frustum);
  search(q, region);
}
