#version 450
#extension GL_GOOGLE_include_directive : require
#define THRONG_FILLS_GRID
#include "throng.glsl"
#include "neighbours.glsl"
#include "circles.glsl"

void main() {
  uint id;
  if (nextSlot(id)) gridInsert(id, cellOf(actorPosition(id)), uvec4(floatBitsToUint(actorPosition(id)), id));
}
