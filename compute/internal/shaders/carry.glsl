// What the kernels that keep passengers on their carriers share.
#include "item.glsl"
#include "variant.glsl"

#define VEC3(array, i) vec3(array[3 * (i)], array[3 * (i) + 1], array[3 * (i) + 2])
#define SET_VEC3(array, i, v) { array[3 * (i)] = v.x; array[3 * (i) + 1] = v.y; array[3 * (i) + 2] = v.z; }

// By actor. The stamp lets only one invocation of a step take the actor.
struct Relative { vec3 position; uint stamp; };

// Whether so many entries, from some place in a list on, reach into a new workgroup of a dispatch over it.
bool startsGroup(uint at, uint entries) { return -at % gl_WorkGroupSize.x < entries; }

// The groups of that dispatch, in rows that every device allows.
uvec2 groupsFor(uint entries) {
  const uint row = 65535;
  uint groups = (entries + gl_WorkGroupSize.x - 1) / gl_WorkGroupSize.x;
  return uvec2(min(groups, row), (groups + row - 1) / row);
}
