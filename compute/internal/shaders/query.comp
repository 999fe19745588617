#version 450
// Searches one part of the scene for one query: a node of the index with a share of its loose list, or without
// an index a share of the slots. Rays take a second dispatch, which finds who is at the least distance.
#extension GL_GOOGLE_include_directive : require
#include "query.glsl"

// How far along a ray a sphere begins, which is 0 if the ray starts within it; negative for a miss.
float distanceAlong(Query ray, vec4 sphere) {
  vec3 to = sphere.xyz - ray.origin;
  float along = dot(to, ray.direction), aside = length(to - along * ray.direction), halfChord = sqrt(max((sphere.w - aside) * (sphere.w + aside), 0));
  return aside <= sphere.w && along + halfChord >= 0 ? abs(max(along - halfChord, 0)) : -1;
}

bool mayReach(Query query, bool isRay, Box box) {
  vec3 low, high;
  if (!cornersOf(box, largest(abs(query.origin)), low, high)) return false;
  if (!isRay) return !(distance(clamp(query.origin, low, high), query.origin) > query.reach);
  vec3 slopes = 1 / mix(query.direction, vec3(1e-20), lessThan(abs(query.direction), vec3(1e-20)));
  vec3 a = (low - query.origin) * slopes, b = (high - query.origin) * slopes;
  return !(max(largest(min(a, b)), 0) > min(-largest(-max(a, b)), query.reach));
}

void visit(uint q, inout Query query, uint p) {
  if (p == THRONG_NONE || !isShown(p, query.mask)) return;
  vec4 sphere = sphereOf(p);
  if (q < firstRay) {
    if (!(distance(sphere.xyz, query.origin) - sphere.w <= query.reach)) return;
    uint at = atomicAdd(tallies[q][0], 1);
    if (at < query.limit) writeHit(query.firstHit + at, p);
    return;
  }
  float away = distanceAlong(query, sphere);
  if (!(away >= 0 && away <= query.reach)) return;
  atomicMax(tallies[q][breaksTies], breaksTies != 0 ? ~p : ~floatBitsToUint(away));
  query.reach = away;
}

void main() {
  uint q = first + throngItem() / parts, part = throngItem() % parts, unindexed = has(INDEXED) ? loose.count : primitiveSlots();
  if (q >= count) return;
  Query query = queries[q];
  bool isRay = q >= firstRay;
  if (isRay && tallies[q][0] != 0) query.reach = uintBitsToFloat(~tallies[q][0]);
  else if (breaksTies != 0) return;

  for (uint i = part; i < unindexed; i += parts) visit(q, query, has(INDEXED) ? loose.slots[i] : i);
  if (!has(INDEXED)) return;
  uint reached = 0;
  for (uint i = 0, children = mayReach(query, isRay, boxes[part]) ? FANOUT : 0; i < children; i++)
    reached |= uint(mayReach(query, isRay, boxes[nodes + part * FANOUT + i])) << i;
  for (uint i = 0; reached != 0; i = (i + 1) % BUCKET) {
    visit(q, query, table[(part * FANOUT + findLSB(reached)) * BUCKET + i] - 1);
    if (i == BUCKET - 1) reached &= reached - 1;
  }
}
