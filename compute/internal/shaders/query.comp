#version 450
// Searches the scene for spheres, and for rays with one hit.
#extension GL_GOOGLE_include_directive : require
#include "query_search.glsl"

// The nearest primitive that this invocation has found on its ray.
uint nearest = THRONG_NONE;
float nearestAway = 0;

bool mayReach(uint q, Query query, Box box) {
  vec3 low, high;
  if (!cornersOf(box, largest(abs(query.origin)), low, high)) return false;
  if (q < firstRay) return distance(clamp(query.origin, low, high), query.origin) <= query.reach;
  return crossesBox(query, low, high);
}

void visit(uint q, Query query, uint p, vec4 sphere) {
  if (q < firstRay) {
    if (distance(sphere.xyz, query.origin) - sphere.w > query.reach) return;
    addHit(q, query, p);
    return;
  }
  Crossing crossing = crossingOf(query, sphere);
  if (crossing.isHit && (nearest == THRONG_NONE || isNearerThan(p, crossing.away, nearest, nearestAway))) {
    nearest = p;
    nearestAway = crossing.away;
  }
}

// The tally holds only a slot, so that one atomic decides both who is nearest and how near.
void offerNearest(uint q, Query ray) {
  uint expected = 0;
  while (true) {
    uint held = atomicCompSwap(tallies[q], expected, nearest + 1);
    if (held == expected) return;
    if (!isNearerThan(nearest, nearestAway, held - 1, distanceAlong(ray, held - 1))) return;
    expected = held;
  }
}

void main() {
  uint q = ownQuery();
  if (q >= count) return;
  Query query = queries[q];
  search(q, query);
  if (nearest != THRONG_NONE) offerNearest(q, query);
}
