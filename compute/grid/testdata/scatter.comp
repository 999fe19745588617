#version 450
// Sets the items of reserve.comp's actors, as the searches expect them.
#extension GL_GOOGLE_include_directive : require
#define THRONG_FILLS_GRID
#include "neighbours.glsl"

void main() {
  uint id;
  if (nextSlot(id) && id % 3 == 0) gridSetItem(gridIndexOf(id), uvec4(floatBitsToUint(actorPosition(id)), id));
}
