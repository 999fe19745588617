#version 450
// Takes one column's element out of each uniform record that carries it.
#extension GL_GOOGLE_include_directive : require
#include "item.glsl"

struct Record {
  uint slots[2];
  uint carries;
  uint fields[61];
};

layout(constant_id = 1) const uint width = 1;
layout(push_constant) uniform Constants { uint count; uint table; uint mask; uint want; uint field; };
layout(binding = 0) writeonly buffer Column { uint column[]; };
layout(binding = 1) readonly buffer Records { Record records[]; };

void main() {
  uint i = item();
  if (i >= count || (records[i].carries & mask) != want) return;
  uint slot = records[i].slots[table];
  for (uint word = 0; word < width; word++) column[slot * width + word] = records[i].fields[field + word];
}
