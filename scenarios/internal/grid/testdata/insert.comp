#version 450
#extension GL_GOOGLE_include_directive : require
#define GRID_BUILDS
#include "throng.glsl"
#include "grid.glsl"

layout(push_constant) uniform Constants { float radius; };

void main() {
  uint id;
  if (nextSlot(id)) gridInsert(id, ivec3(floor(actorPosition(id) / radius)), uvec4(floatBitsToUint(actorPosition(id)), id));
}
