#version 450
// Gives the nth parent the nth free slot, with an invocation for each birth. So the order of threads decides nothing.
#extension GL_GOOGLE_include_directive : require
#include "lives.glsl"

layout(push_constant) uniform Constants { uint blocks; };
// As deaths.comp left them, but that the counts have become ranks. One more rank ends the last block.
layout(set = 1, binding = 0) readonly buffer Masks { uint masks[]; };
layout(set = 1, binding = 1) readonly buffer Ranks { uint ranks[]; };
layout(set = 1, binding = 2) buffer Births { uint x, y, z, count; uvec2 pairs[]; } births;

// Finds the bit of that rank among the blocks from first on, and returns its slot.
uint slotOfRank(uint rank, uint first) {
  uint low = first, high = first + blocks;
  while (high - low > 1) {
    uint middle = (low + high) / 2;
    if (ranks[middle] <= rank) low = middle;
    else high = middle;
  }
  uint before = rank - ranks[low], word = low * FATES_IN_BLOCK, mask = masks[word];
  while (before >= bitCount(mask)) {
    before -= bitCount(mask);
    mask = masks[++word];
  }
  for (; before > 0; before--) mask &= mask - 1;
  return 32 * (word - first * FATES_IN_BLOCK) + findLSB(mask);
}

void main() {
  uint birth = throngItem(), parents = births.count, ranked = ranks[2 * blocks];
  if (birth >= parents) return;
  if (parents + birth >= ranked) { // there is no room, which stops the run
    births.pairs[birth] = uvec2(THRONG_NONE);
    return;
  }
  uint parent = slotOfRank(birth, 0), child = slotOfRank(parents + birth, blocks);
  births.pairs[birth] = uvec2(parent, child);
  placeChild(child, parent);
  atomicOr(throngFates[child / 32].alive, throngBitOf(child));
  atomicOr(throngFates[child / 32].newborn, throngBitOf(child));
  reachSlot(child);
}
