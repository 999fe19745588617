// What the kernels of queries share. The spheres come first, and then the rays.
#include "index.glsl"

struct Query {
  vec3 origin;
  float reach; // a sphere's radius, or a ray's length
  vec3 direction;
  uint mask, firstHit, limit;
};

layout(push_constant) uniform Constants { uint first, count, firstRay, nodes, parts, breaksTies; };
layout(set = 1, binding = 3) readonly buffer Queries { Query queries[]; };
// A sphere's count; or the complements of a ray's least distance and of the lowest slot at that, so that none is 0.
layout(set = 1, binding = 4) buffer Tallies { uint tallies[][2]; };
layout(set = 1, binding = 5) writeonly buffer Hits { uvec4 hits[]; };

void writeHit(uint at, uint p) {
  uint actor = primitiveActor(p);
  hits[at] = uvec4(p, throngPrimitiveStates[p], actor, throngActorStates[actor]);
}
