#version 450
// Counts each actor's neighbours, adds up their IDs, and hashes their order.
#extension GL_GOOGLE_include_directive : require
#define THRONG_GRIDS 2
#include "neighbours.glsl"

layout(push_constant) uniform Constants { float radius; uint grid; uint idle; }; // the last so many do not search
layout(set = 1, binding = 0) writeonly buffer Found { uint found[][3]; };

void main() {
  uint id;
  if (!nextSlot(id) || id + idle >= actorSlots()) return;
  uvec3 sums = uvec3(0);
  Neighbours n = neighboursIn(grid, actorPosition(id), radius);
  while (nextNeighbour(n)) sums = uvec3(sums.x + 1, sums.y + n.id, 31 * sums.z + n.id);
  found[id] = uint[3](sums.x, sums.y, sums.z);
}
