#version 450
// Lists each cell's actors, in the order of threads, for stable_sort.
#extension GL_GOOGLE_include_directive : require
#include "neighbours.glsl"

layout(set = 1, binding = 0) writeonly buffer Members { uint members[]; };

void main() {
  uint id;
  if (!nextSlot(id)) return;
  uvec2 place = throngGridPlaces[id];
  if (place.x != THRONG_NONE) members[throngGridStarts[place.x] + place.y] = id;
}
