#version 450
// Copies some words of each parent's element to its child's.
#extension GL_GOOGLE_include_directive : require
#include "throng.glsl"

layout(push_constant) uniform Constants { uint width, first, end; };
layout(set = 1, binding = 0) buffer Elements { uint elements[]; };
layout(set = 1, binding = 1) readonly buffer Births { uint x, y, z, count; uvec2 pairs[]; } births;

void main() {
  if (throngItem() >= births.count) return;
  uvec2 pair = births.pairs[throngItem()];
  if (pair.x == THRONG_NONE) return;
  for (uint word = first; word < end; word++) elements[pair.y * width + word] = elements[pair.x * width + word];
}
