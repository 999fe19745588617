#version 450
// Moves each changed primitive that has left its bucket's box to a free entry in or just after its new cell.
// One that is freed keeps its entry until its slot is used again.
#extension GL_GOOGLE_include_directive : require
#include "index_write.glsl"

layout(set = 1, binding = 6) readonly buffer List { uint list[]; };

// A cell that gained primitives during the build may end after the next one does.
uint someEntryOf(uint cell, uint p) {
  uint start = cell == 0 ? 0 : 2 * cells[cell - 1];
  uint end = max(2 * cells[cell], start + 1);
  return start + scramble(p) % (end - start);
}

void main() {
  Grid g = grid;
  uint i = throngItem();
  if (i >= (has(OF_SLOTS) ? count : changedPrimitiveCount())) return;
  uint p = has(OF_SLOTS) ? list[i] : changedPrimitive(i);
  if (p >= placed) return;
  uint place = places[p];
  vec4 sphere = indexedSphere(p);
  bool fits = fitsTable(g, sphere);
  if (place == LOOSE || place != 0 && fits && holds(nodes + (place - 1) / BUCKET, boxOf(sphere))) return;
  if (place != 0) atomicExchange(table[place - 1], 0);
  uint entry = fits ? claimEntry(p, someEntryOf(cellOf(g, sphere.xyz), p)) : THRONG_NONE;
  if (entry == THRONG_NONE) loosen(p);
  else notePlace(p, entry, sphere);
}
