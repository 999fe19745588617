#version 450
// Gives each block all that is present within the longest reach of it.
#extension GL_GOOGLE_include_directive : require
#include "throng.glsl"
#include "neighbours.glsl"
#include "rules.glsl"

layout(set = 1, binding = 2) readonly buffer Presence { uint presence[]; };
layout(set = 1, binding = 3) writeonly buffer Near { uint near[]; };

void main() {
  int i = int(throngItem());
  if (i >= blocks.x * blocks.y) return;
  ivec2 block = ivec2(i % blocks.x, i / blocks.x), low = max(block - span, 0), high = min(block + span, blocks - 1);
  uint seen = 0;
  for (int y = low.y; y <= high.y; y++)
    for (int x = low.x; x <= high.x; x++) seen |= presence[y * blocks.x + x];
  near[i] = seen;
}
