#version 450
// Gives the first listed actors their sums as positions. It saves those, and the positions of the rest, as
// relative ones. A passenger's in the world then follows from that.
#extension GL_GOOGLE_include_directive : require
#include "carry.glsl"

layout(push_constant) uniform Constants { uint count, summed; };
layout(binding = THRONG_AT_POSITION) buffer Positions { float positions[]; };
layout(set = 1, binding = 0) writeonly buffer Relatives { Relative relatives[]; };
layout(set = 1, binding = 1) readonly buffer Actors { uint actors[]; };
layout(set = 1, binding = 2) readonly buffer Sums { float sums[]; };

void main() {
  uint i = item();
  if (i >= count) return;
  uint actor = actors[i];
  vec3 position = i < summed ? VEC3(sums, i) : VEC3(positions, actor);
  relatives[actor].position = position;
  if (i < summed) SET_VEC3(positions, actor, position)
}
