#version 450
// Puts the primitives in every other entry of the table, by cell.
#extension GL_GOOGLE_include_directive : require
#include "index_write.glsl"

void main() {
  uint p = throngItem();
  if (p >= count) return;
  uint cell = places[p];
  if (cell == 0 || cell == LOOSE) return;
  uint entry = 2 * atomicAdd(cells[cell - 1], 1);
  table[entry] = p + 1;
  notePlace(p, entry, indexedSphere(p));
}
