#version 450
// Moves each agent by the mean force of its neighbours. All read the grid's copy of the old
// positions, in its order, so that neighbouring invocations read the same cells.
#extension GL_GOOGLE_include_directive : require
#define THRONG_SIMULATES
#include "throng.glsl"
#include "neighbours.glsl"
#include "circles.glsl"

void main() {
  uint i = throngItem();
  if (i >= gridCount()) return;
  vec3 position = uintBitsToFloat(gridItem(i).xyz), force = vec3(0);
  float neighbours = 0;
  ivec3 low = gridClamp(cellOf(position - radius)), high = gridClamp(cellOf(position + radius));
  for (int z = low.z; z <= high.z; z++)
    for (int y = low.y; y <= high.y; y++) {
      uvec2 row = gridRow(ivec3(low.x, y, z), high.x);
      for (uint j = row.x; j < row.y; j++) {
        vec3 to = uintBitsToFloat(gridItem(j).xyz) - position;
        float d = length(to);
        if (d == 0 || d >= radius) continue;
        // sin(a) = -sin(a + π), and only between -π and π does Vulkan bound its error.
        force -= strength * sin(-2 * 3.141 * d / radius + 3.14159265) / d * to;
        neighbours++;
      }
    }
  moveActor(gridItem(i).w, position + force / max(neighbours, 1));
}
