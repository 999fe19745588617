#version 450
// One level of a prefix sum. Going up, each invocation adds a run of entries into one of the level
// above. Coming down, it turns that run into starts, from the start that the level above now has.
#extension GL_GOOGLE_include_directive : require
#define GRID_BUILDS
#include "throng.glsl"
#include "grid.glsl"

layout(push_constant) uniform Constants { uint first; uint count; uint run; uint down; };

void main() {
  uint i = throngItem(), from = first + i * run, to = first + min((i + 1) * run, count), above = first + count + i;
  if (from >= to) return;
  uint sum = down != 0 && count > run ? gridStarts[above] : 0;
  for (uint at = from; at < to; at++) {
    uint entry = gridStarts[at];
    if (down != 0) gridStarts[at] = sum;
    sum += entry;
  }
  if (down == 0) gridStarts[above] = sum;
}
