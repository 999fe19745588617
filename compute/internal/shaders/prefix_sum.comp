#version 450
// One level of a prefix sum. Going up, each group adds a block of entries into one of the level above.
// Coming down, it turns that block into starts, from the start that the level above now has. The top level is so
// short that each group below sums its part of it. An invocation takes a run of entries, so a group
// reads and writes memory that lies side by side.
#extension GL_GOOGLE_include_directive : require
#include "throng.glsl"

const uint GROUP = 128; // not gl_WorkGroupSize.x, as Metal cannot size an array by a specialization constant

// The lanes' sums are scanned in segments, side by side. That takes two barriers where a tree takes eight, and no subgroup operations.
const uint SEGMENTS = 8, SEGMENT = GROUP / SEGMENTS;

// A run is so many quads. A level starts at a multiple of a block, and the rest of its last block is room.
layout(push_constant) uniform Constants { uint first; uint blocks; uint down; uint run; };
layout(set = 1, binding = 0) buffer Quads { uvec4 quads[]; };
layout(set = 1, binding = 1) buffer Words { uint words[]; }; // the same buffer

shared uint sums[GROUP + SEGMENTS]; // a gap after each segment puts them in different banks
shared uint carries[GROUP + SEGMENTS];
shared uint segmentSums[SEGMENTS];
shared uint segmentCarries[SEGMENTS];

void scanSegment(uint segment) {
  uint sum = 0, carry = 0, start = segment * (SEGMENT + 1);
  uint end = segment < SEGMENTS ? start + SEGMENT : start; // not an if, which software devices run for every lane
  for (uint i = start; i < end; i++) {
    uint entry = sums[i];
    sums[i] = sum;
    sum += entry;
    carry += carries[i];
  }
  if (segment >= SEGMENTS) return;
  segmentSums[segment] = sum;
  segmentCarries[segment] = carry;
}

// Returns the sums of the lanes before this one, plus the carries of all lanes.
uint scanGroup(uint lane, uint sum, uint carry) {
  uint segment = lane / SEGMENT, place = lane + segment;
  sums[place] = sum;
  carries[place] = carry;
  barrier();
  scanSegment(lane);
  barrier();
  uint before = sums[place];
  for (uint other = 0; other < SEGMENTS; other++) before += segmentCarries[other] + (other < segment ? segmentSums[other] : 0);
  return before;
}

// This lane's part of the block's start.
uint carryOf(uint lane, uint block, uint above) {
  bool isTop = blocks <= GROUP;
  uint parts = isTop ? block : 1;
  return lane < parts ? words[above + (isTop ? lane : block)] : 0;
}

void main() {
  uint lane = gl_LocalInvocationID.x, block = throngItem() / GROUP;
  uint from = first / 4 + throngItem() * run, above = first + blocks * GROUP * run * 4;
  bool inside = block < blocks;
  uint sum = 0;
  for (uint i = 0; inside && i < run; i++) {
    uvec4 e = quads[from + i];
    sum += e.x + e.y + e.z + e.w;
  }
  uint start = scanGroup(lane, sum, inside && down != 0 ? carryOf(lane, block, above) : 0);
  if (!inside) return;
  if (down == 0) {
    if (lane == GROUP - 1) words[above + block] = start + sum;
    return;
  }
  for (uint i = 0; i < run; i++) {
    uvec4 e = quads[from + i];
    quads[from + i] = start + uvec4(0, e.x, e.x + e.y, e.x + e.y + e.z);
    start += e.x + e.y + e.z + e.w;
  }
}
