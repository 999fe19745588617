#version 450
// Starts a picture with the terrain. A pixel is an index into the host's palette.
#extension GL_GOOGLE_include_directive : require
#include "throng.glsl"
#include "picture.glsl"

layout(set = 1, binding = 1) readonly buffer Ground { uint open[]; };

void main() {
  uint i = throngItem();
  if (i >= size.x * size.y) return;
  ivec2 cell = ivec2(floor(corner + (vec2(i % size.x, i / size.x) + 0.5) / zoom));
  uint at = cell.y * cells.x + cell.x;
  bool onMap = all(greaterThanEqual(cell, ivec2(0))) && all(lessThan(cell, cells));
  pixels[i] = onMap && (open[at / 32] >> (at % 32) & 1) == 0 ? 1 : 0;
}
