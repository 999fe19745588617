#version 450
// Counts each actor's neighbours, and adds up their slots.
#extension GL_GOOGLE_include_directive : require
#include "throng.glsl"
#include "grid.glsl"

layout(push_constant) uniform Constants { float radius; };
layout(set = 1, binding = 6) writeonly buffer Found { uvec2 found[]; };

void main() {
  uint id;
  if (!nextSlot(id)) return;
  vec3 position = actorPosition(id);
  ivec3 low = gridClamp(ivec3(floor((position - radius) / radius))), high = gridClamp(ivec3(floor((position + radius) / radius)));
  uvec2 sums = uvec2(0);
  for (int z = low.z; z <= high.z; z++)
    for (int y = low.y; y <= high.y; y++) {
      uvec2 row = gridVisit(gridRow(ivec3(low.x, y, z), high.x));
      for (uint j = row.x; j < row.y; j++) {
        vec3 d = uintBitsToFloat(gridSorted[j].xyz) - position;
        if (dot(d, d) < radius * radius) sums += uvec2(1, gridSorted[j].w);
      }
    }
  found[id] = sums;
}
