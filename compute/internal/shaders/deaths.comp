#version 450
// Starts a frame, with an invocation for every 32 slots. It frees the actors that the last frame killed, and counts parents and
// free slots for births.comp. The child of a parent that dies takes the parent's slot, so no child overwrites what another has yet to inherit.
#extension GL_GOOGLE_include_directive : require
#include "lives.glsl"

layout(push_constant) uniform Constants { uint words; };
// Each has the parents' words, and then those of the free slots.
layout(set = 1, binding = 0) writeonly buffer Masks { uint masks[]; };
layout(set = 1, binding = 1) writeonly buffer Counts { uint counts[]; };
layout(set = 1, binding = 2) buffer Births { uint x, y, z, count; } births;

void list(uint at, uint mask) {
  masks[at] = mask;
  counts[at] = bitCount(mask);
}

void main() {
  uint word = throngItem(), first = 32 * word;
  if (word >= words) return;
  ThrongFates last = throngFates[word];
  uint dying = last.dying & last.alive, bearing = last.bearing & last.alive;
  uint freed = dying & ~bearing, replaced = dying & bearing, parents = bearing & ~dying;
  uint alive = last.alive & ~freed;
  throngFates[word] = ThrongFates(alive, 0, 0, replaced);

  for (uint left = freed; left != 0; left &= left - 1) throngActorStates[first + findLSB(left)] &= ~THRONG_ALIVE;
  for (uint left = replaced; left != 0; left &= left - 1) placeChild(first + findLSB(left), first + findLSB(left));

  uint slots = bitfieldInsert(0u, ~0u, 0, int(min(actorSlots() - first, 32)));
  list(word, parents);
  list(words + word, slots & ~alive);
  if (alive == 0) return;
  reachSlot(first);
  uint children = bitCount(parents);
  atomicAdd(census.alive, bitCount(alive) + children);
  if (children > 0) atomicMax(births.x, throngGroups(atomicAdd(births.count, children) + children).x);
}
