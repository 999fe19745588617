#version 450
// Fills a grid with every other actor.
#extension GL_GOOGLE_include_directive : require
#define THRONG_FILLS_GRID
#include "neighbours.glsl"

void main() {
  uint id;
  if (!nextSlot(id)) return;
  if (id % 2 == 0) gridAdd(id);
  else gridSkip(id);
}
