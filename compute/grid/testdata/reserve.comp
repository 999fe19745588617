#version 450
// Takes a place for every third actor, in a grid of 16 by 16 cells of 4.
#extension GL_GOOGLE_include_directive : require
#define THRONG_FILLS_GRID
#include "neighbours.glsl"

void main() {
  uint id;
  if (!nextSlot(id) || id % 3 != 0) return;
  uvec2 cell = uvec2(actorPosition(id)) / 4;
  gridReserve(id, cell.y * 16 + cell.x);
}
