#version 450
// One level of a prefix sum. Going up, each group adds a block of entries into one of the level above.
// Coming down, it turns that block into starts, from the start that the level above now has. The top level is so
// short that each group below sums its part of it. An invocation takes a run of entries, so a group
// reads and writes memory that lies side by side.
#extension GL_GOOGLE_include_directive : require
#include "throng.glsl"

const uint GROUP = 128; // not gl_WorkGroupSize.x, as Metal cannot size an array by a specialization constant

// A run is so many quads. A level starts at a multiple of a block, and the rest of its last block is room.
layout(push_constant) uniform Constants { uint first; uint blocks; uint down; uint run; };
layout(set = 1, binding = 0) buffer Quads { uvec4 quads[]; };
layout(set = 1, binding = 1) buffer Words { uint words[]; }; // the same buffer
shared uint sums[GROUP];

void main() {
  uint lane = gl_LocalInvocationID.x, block = throngItem() / GROUP, from = first / 4 + throngItem() * run, above = first + blocks * GROUP * run * 4;
  bool inside = block < blocks;
  uint sum = 0;
  for (uint i = 0; inside && i < run; i++) {
    uvec4 e = quads[from + i];
    sum += e.x + e.y + e.z + e.w;
  }
  sums[lane] = sum;
  barrier();
  if (lane == 0 && inside) {
    sum = 0;
    if (down != 0 && blocks > GROUP) sum = words[above + block];
    for (uint before = 0; down != 0 && blocks <= GROUP && before < block; before++) sum += words[above + before];
    for (uint other = 0; other < GROUP; other++) {
      uint entry = sums[other];
      sums[other] = sum;
      sum += entry;
    }
    if (down == 0) words[above + block] = sum;
  }
  barrier();
  if (down == 0 || !inside) return;
  sum = sums[lane];
  for (uint i = 0; i < run; i++) {
    uvec4 e = quads[from + i];
    quads[from + i] = sum + uvec4(0, e.x, e.x + e.y, e.x + e.y + e.z);
    sum += e.x + e.y + e.z + e.w;
  }
}
