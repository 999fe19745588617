#version 450
// Puts each item in its cell's part of the sorted list.
#extension GL_GOOGLE_include_directive : require
#define GRID_BUILDS
#include "throng.glsl"
#include "grid.glsl"

void main() {
  uint slot;
  if (!nextSlot(slot)) return;
  uvec2 place = gridPlaces[slot];
  if (place.x != THRONG_NONE) gridSorted[gridStarts[place.x] + place.y] = gridItems[slot];
}
