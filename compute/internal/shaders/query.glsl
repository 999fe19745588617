// What the kernels of queries share. A batch has its spheres first, then its rays, its rays that keep several hits, and its regions.
#extension GL_KHR_memory_scope_semantics : require
#include "index.glsl"

// A region is all that lies within reach of a box, and perhaps in a frustum too. So it serves for spheres as well.
struct Query {
  vec3 origin;    // or a region's low corner
  float reach;    // a sphere's radius, or a ray's length
  vec3 direction; // or a region's high corner
  uint mask, firstHit, limit;
  uint list;    // where its list starts among the tallies, or 0 if it has none
  uint frustum; // of a region, or THRONG_NONE
};

layout(push_constant) uniform Constants { uint first, count, firstRay, firstNearest, firstRegion, nodes, parts; };
layout(set = 1, binding = 3) readonly buffer Queries { Query queries[]; };
// Each query has a count; or if it is a ray with one hit, its nearest primitive so far. The lists come after those.
// A primitive is stored as one more than its slot, so that none is 0.
layout(set = 1, binding = 4) buffer Tallies { uint tallies[]; };
layout(set = 1, binding = 5) writeonly buffer Hits { uvec4 hits[]; };

// For a tally that others may be changing.
uint loadTally(uint i) { return atomicLoad(tallies[i], gl_ScopeDevice, 0, 0); }

void writeHit(uint at, uint p) {
  uint actor = primitiveActor(p);
  hits[at] = uvec4(p, throngPrimitiveStates[p], actor, throngActorStates[actor]);
}

// Counts past the limit, so that the host can tell how much room it takes.
void addHit(uint q, Query query, uint p) {
  uint at = atomicAdd(tallies[q], 1);
  if (at < query.limit) writeHit(query.firstHit + at, p);
}

struct Crossing {
  bool isHit;
  float away; // how far along the ray the sphere begins, which is 0 if the ray starts within it
};

// It is precise, so that a primitive has the same distance wherever that is worked out.
Crossing crossingOf(Query ray, vec4 sphere) {
  precise vec3 to = sphere.xyz - ray.origin;
  precise float along = to.x * ray.direction.x + to.y * ray.direction.y + to.z * ray.direction.z;
  precise vec3 offset = to - along * ray.direction;
  precise float aside = sqrt(offset.x * offset.x + offset.y * offset.y + offset.z * offset.z);
  precise float halfChord = sqrt(max((sphere.w - aside) * (sphere.w + aside), 0));
  precise float away = max(along - halfChord, 0);
  return Crossing(aside <= sphere.w && along + halfChord >= 0 && away <= ray.reach, abs(away));
}

float distanceAlong(Query ray, uint p) { return crossingOf(ray, sphereOf(p)).away; }

bool isNearerThan(uint p, float away, uint other, float otherAway) { return away < otherAway || away == otherAway && p < other; }

bool crossesBox(Query ray, vec3 low, vec3 high) {
  vec3 slopes = 1 / mix(ray.direction, vec3(1e-20), lessThan(abs(ray.direction), vec3(1e-20)));
  vec3 a = (low - ray.origin) * slopes, b = (high - ray.origin) * slopes;
  float enters = max(largest(min(a, b)), 0), leaves = -largest(-max(a, b));
  return enters <= min(leaves, ray.reach);
}
