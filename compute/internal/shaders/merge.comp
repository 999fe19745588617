#version 450
// Copies a whole column, except the elements whose bit is set in keep, the preserve mask.
#extension GL_GOOGLE_include_directive : require
#include "item.glsl"

layout(constant_id = 1) const uint width = 1;
layout(push_constant) uniform Constants { uint count; };
layout(binding = 0) writeonly buffer Column { uint column[]; };
layout(binding = 1) readonly buffer Values { uint values[]; };
layout(binding = 2) readonly buffer Keep { uint keep[]; };

void main() {
  uint slot = item();
  if (slot >= count || (keep[slot / 32] >> (slot % 32) & 1) != 0) return;
  for (uint word = slot * width; word < (slot + 1) * width; word++) column[word] = values[word];
}
