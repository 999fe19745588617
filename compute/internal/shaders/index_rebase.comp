#version 450
// Shifts the boxes and the grid along with the scene.
#extension GL_GOOGLE_include_directive : require
#include "index_write.glsl"

void main() {
  uint i = throngItem();
  vec3 low, high;
  if (i <= SEGMENTS) grid.knots[i] -= shift;
  if (i < count && cornersOf(boxes[i], largest(abs(shift)), low, high)) boxes[i] = Box(toOrdered(shift - low), toOrdered(high - shift));
}
