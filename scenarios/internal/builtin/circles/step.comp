#version 450
// Moves each agent by the mean force of its neighbours. All read the grid's copy of the old
// positions, in its order, so that neighbouring invocations read the same cells.
#extension GL_GOOGLE_include_directive : require
#define THRONG_SIMULATES
#include "throng.glsl"
#include "neighbours.glsl"
#include "circles.glsl"

// The items of a row that lie along its longest chord through the sphere. Those outside the grid count as on its edge.
uvec2 rowWithin(vec3 center, ivec2 row) {
  vec2 inRadii = clamp((center.yz + halfSide) / radius, vec2(0), vec2(throngGridCells.yz));
  vec2 gap = max(abs(inRadii - row - 0.5) - 0.5, 0);
  vec3 halfChord = vec3(radius * sqrt(max(1 - dot(gap, gap), 0)), 0, 0);
  return gridRow(ivec3(gridClamp(cellOf(center - halfChord)).x, row), gridClamp(cellOf(center + halfChord)).x);
}

void main() {
  uint i = throngItem();
  if (i >= gridCount()) return;
  vec3 position = uintBitsToFloat(gridItem(i).xyz), force = vec3(0);
  float neighbours = 0, frequency = 2 * 3.141 / radius;
  ivec3 low = gridClamp(cellOf(position - radius)), high = gridClamp(cellOf(position + radius));
  for (int z = low.z; z <= high.z; z++)
    for (int y = low.y; y <= high.y; y++) {
      uvec2 row = rowWithin(position, ivec2(y, z));
      for (uint j = row.x; j < row.y; j++) {
        vec3 to = uintBitsToFloat(gridItem(j).xyz) - position;
        float d = length(to);
        if (d == 0 || d >= radius) continue;
        // sin(-a) = -sin(π - a), and only between -π and π does Vulkan bound its error.
        force -= sin(3.14159265 - frequency * d) / d * to;
        neighbours++;
      }
    }
  moveActor(gridItem(i).w, position + strength * force / max(neighbours, 1));
}
