#version 450
// Puts packed elements in their slots.
#extension GL_GOOGLE_include_directive : require
#include "item.glsl"

layout(constant_id = 1) const uint width = 1;
layout(push_constant) uniform Constants { uint count; };
layout(binding = 0) writeonly buffer Column { uint column[]; };
layout(binding = 1) readonly buffer Values { uint values[]; };
layout(binding = 2) readonly buffer Slots { uint slots[]; };

void main() {
  uint i = item();
  if (i >= count) return;
  uint slot = slots[i];
  for (uint word = 0; word < width; word++) column[slot * width + word] = values[i * width + word];
}
