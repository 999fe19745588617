#version 450
// Lays out the grid, from one primitive for each invocation of a single workgroup.
#extension GL_GOOGLE_include_directive : require
#include "index_write.glsl"

const uint GROUP = 128, TRIES = 64;
shared vec4 samples[GROUP]; // with a negative radius if none was found
shared float sorted[4][GROUP];

vec4 findSample(uint lane) {
  for (uint try = 0; try < TRIES; try++) {
    uint p = scramble(lane * TRIES + try) % primitiveSlots();
    if (primitiveAlive(p) && isFinite(indexedSphere(p))) return indexedSphere(p);
  }
  return vec4(-1);
}

vec4 quantile(uint knot, uint found) {
  uint rank = knot * (found - 1) / SEGMENTS;
  return found == 0 ? vec4(0) : vec4(sorted[0][rank], sorted[1][rank], sorted[2][rank], sorted[3][rank]);
}

void main() {
  uint lane = gl_LocalInvocationID.x, found = 0;
  vec4 own = samples[lane] = findSample(lane);
  barrier();
  uvec4 rank = uvec4(0);
  for (uint other = 0; other < GROUP; other++) {
    if (samples[other].w < 0) continue;
    found++;
    rank += uvec4(other < lane ? lessThanEqual(samples[other], own) : lessThan(samples[other], own));
  }
  for (uint axis = 0; axis < 4 && own.w >= 0; axis++) sorted[axis][rank[axis]] = own[axis];
  barrier();
  if (lane != 0) return;
  for (uint k = 0; k <= SEGMENTS; k++) grid.knots[k] = quantile(k, found).xyz;
  vec4 most = quantile(SEGMENTS - 1, found);
  vec3 side = grid.extent = (most - quantile(1, found)).xyz * SEGMENTS / (SEGMENTS - 2);
  for (uint bit = 0; bit < cellBits; bit++) side *= 1 - 0.5 * vec3(longestAxis(side));
  grid.hugeRadius = 4 * max(largest(side), most.w);
}
