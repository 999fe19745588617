#version 450
// As sort, but a cell's items go by instance ID, so that a simulation repeats.
#extension GL_GOOGLE_include_directive : require
#define THRONG_FILLS_GRID
#include "neighbours.glsl"

layout(set = 1, binding = 0) readonly buffer Members { uint members[]; };

void main() {
  uint id;
  if (!nextSlot(id)) return;
  uvec2 place = throngGridPlaces[id];
  if (place.x == THRONG_NONE) return;
  uint start = throngGridStarts[place.x], end = throngGridStarts[place.x + 1], rank = 0;
  if (throngMayVisit(end - start)) {
    for (uint i = start; i < end; i++) rank += uint(members[i] < id);
  } else {
    rank = place.y;
  }
  throngGridSorted[start + rank] = throngGridItems[id];
}
