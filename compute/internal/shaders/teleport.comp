#version 450
// Drops the history of the listed primitives, once they are derived, so that they show no motion.
#extension GL_GOOGLE_include_directive : require
#define THRONG_WRITES_WORLD
#include "throng.glsl"

layout(push_constant) uniform Constants { uint count; };
layout(set = 1, binding = 0) readonly buffer List { uint list[]; };

void main() {
  if (throngItem() >= count) return;
  uint p = list[throngItem()];
  throngPrevious[p] = throngTransforms[p];
}
