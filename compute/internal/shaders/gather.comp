#version 450
// Packs chosen elements of a column, for the host to read.
#extension GL_GOOGLE_include_directive : require
#include "item.glsl"

layout(constant_id = 1) const uint width = 1;
layout(push_constant) uniform Constants { uint count, firstSlot, firstWord, slotsInColumn; };
layout(set = 1, binding = 0) readonly buffer Column { uint column[]; };
layout(set = 1, binding = 1) readonly buffer Slots { uint slots[]; };
layout(set = 1, binding = 2) writeonly buffer Values { uint values[]; };

void main() {
  uint i = item();
  if (i >= count) return;
  uint slot = slots[firstSlot + i];
  for (uint word = 0; word < width; word++) values[firstWord + i * width + word] = slot < slotsInColumn ? column[slot * width + word] : 0;
}
