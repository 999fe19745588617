#version 450
// Counts every live actor in its cell.
#extension GL_GOOGLE_include_directive : require
#define THRONG_FILLS_GRID
#include "neighbours.glsl"

void main() {
  uint id;
  if (nextSlot(id)) gridAdd(id);
}
