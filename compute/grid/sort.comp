#version 450
// Scatters each item to its cell's part of the sorted list.
#extension GL_GOOGLE_include_directive : require
#define THRONG_FILLS_GRID
#include "neighbours.glsl"

void main() {
  uint id;
  if (!nextSlot(id)) return;
  uvec2 place = throngGridPlaces[id];
  if (place.x != THRONG_NONE) throngGridSorted[throngGridStarts[place.x] + place.y] = throngGridItems[id];
}
