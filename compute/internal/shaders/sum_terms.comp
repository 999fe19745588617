#version 450
// Works out where detached actors are, from positions that only the device knows.
#extension GL_GOOGLE_include_directive : require
#include "carry.glsl"

struct Placement { float offset[3]; uint firstTerm, terms; };
struct Term { uint actor, relative; float axes[9]; };

layout(push_constant) uniform Constants { uint count; };
layout(binding = THRONG_AT_POSITION) readonly buffer Positions { float positions[]; };
layout(set = 1, binding = 0) readonly buffer Relatives { Relative relatives[]; };
layout(set = 1, binding = 1) readonly buffer Placements { Placement placements[]; };
layout(set = 1, binding = 2) readonly buffer Terms { Term terms[]; };
layout(set = 1, binding = 3) writeonly buffer Sums { float sums[]; };

vec3 valueOf(Term term) {
  vec3 position = term.relative != 0 ? relatives[term.actor].position : VEC3(positions, term.actor);
  return mat3(VEC3(term.axes, 0), VEC3(term.axes, 1), VEC3(term.axes, 2)) * position;
}

void main() {
  uint i = item();
  if (i >= count) return;
  Placement placement = placements[i];
  vec3 sum = VEC3(placement.offset, 0);
  // Backwards, as the root's position comes first and may be large.
  for (uint left = placement.terms; left > 0; left--) sum += valueOf(terms[placement.firstTerm + left - 1]);
  SET_VEC3(sums, i, sum)
}
