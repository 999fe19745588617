#version 450
// Starts a frame, with an invocation for each block of slots. It frees the actors that the last frame killed, and counts parents and
// free slots for births.comp. The child of a parent that dies takes the parent's slot, so no child overwrites what another has yet to inherit.
#extension GL_GOOGLE_include_directive : require
#include "lives.glsl"

layout(push_constant) uniform Constants { uint blocks; };
// Each has the parents, and then the free slots: as bits, and counted by block.
layout(set = 1, binding = 0) writeonly buffer Masks { uint masks[]; };
layout(set = 1, binding = 1) writeonly buffer Counts { uint counts[]; };
layout(set = 1, binding = 2) buffer Births { uint x, y, z, count; } births;

// Returns how many of a word's slots are alive, and how many of those have a child that needs another.
uvec2 turnOver(uint word, uint slots) {
  uint first = 32 * word;
  ThrongFates last = throngFates[word];
  uint dying = last.dying & last.alive, bearing = last.bearing & last.alive;
  uint freed = dying & ~bearing, replaced = dying & bearing, parents = bearing & ~dying;
  uint alive = last.alive & ~freed;
  throngFates[word] = ThrongFates(alive, 0, 0, replaced);

  for (uint left = freed; left != 0; left &= left - 1) throngActorStates[first + findLSB(left)] &= ~THRONG_ALIVE;
  for (uint left = replaced; left != 0; left &= left - 1) placeChild(first + findLSB(left), first + findLSB(left));

  uint existing = bitfieldInsert(0u, ~0u, 0, int(min(slots - first, 32)));
  masks[word] = parents;
  masks[blocks * FATES_IN_BLOCK + word] = existing & ~alive;
  return uvec2(bitCount(alive), bitCount(parents));
}

void main() {
  uint block = throngItem(), slots = actorSlots();
  if (block >= blocks) return;
  uint first = block * FATES_IN_BLOCK * 32, end = min(first + FATES_IN_BLOCK * 32, slots);
  uvec2 sums = uvec2(0);
  for (uint slot = first; slot < end; slot += 32) sums += turnOver(slot / 32, slots);
  uint alive = sums.x, parents = sums.y;
  counts[block] = parents;
  counts[blocks + block] = end - first - alive;
  if (alive == 0) return;
  reachSlot(end - 1);
  atomicAdd(census.alive, alive + parents);
  if (parents > 0) atomicMax(births.x, throngGroups(atomicAdd(births.count, parents) + parents).x);
}
