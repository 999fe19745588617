#version 450
// One level of a prefix sum. Going up, each group adds a block of entries into one of the level above.
// Coming down, it turns that block into starts, from the start that the level above now has. An
// invocation takes one cache line's worth, so a group reads and writes memory that lies side by side.
#extension GL_GOOGLE_include_directive : require
#define THRONG_FILLS_GRID
#include "neighbours.glsl"

const uint BLOCK = 2048;
const uint GROUP = 128; // not gl_WorkGroupSize.x, as Metal cannot size an array by a specialization constant
layout(push_constant) uniform Constants { uint first; uint count; uint down; };
shared uint sums[GROUP];

void main() {
  const uint run = BLOCK / GROUP;
  uint i = throngItem(), lane = gl_LocalInvocationID.x, above = first + count + i * run / BLOCK;
  uint from = first + i * run, to = first + min((i + 1) * run, count), sum = 0;
  for (uint at = from; at < to; at++) sum += throngGridStarts[at];
  sums[lane] = sum;
  barrier();
  if (lane == 0 && from < to) {
    sum = down != 0 && count > BLOCK ? throngGridStarts[above] : 0;
    for (uint other = 0; other < GROUP; other++) {
      uint entry = sums[other];
      sums[other] = sum;
      sum += entry;
    }
    if (down == 0) throngGridStarts[above] = sum;
  }
  barrier();
  if (down == 0) return;
  sum = sums[lane];
  for (uint at = from; at < to; at++) {
    uint entry = throngGridStarts[at];
    throngGridStarts[at] = sum;
    sum += entry;
  }
}
