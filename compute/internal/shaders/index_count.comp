#version 450
// Counts the primitives of each cell, and leaves their cells in their places for index_scatter.
#extension GL_GOOGLE_include_directive : require
#include "index_write.glsl"

void main() {
  Grid g = grid;
  if (throngItem() >= count) return;
  uint p = first + throngItem();
  vec4 sphere = indexedSphere(p);
  if ((throngPrimitiveStates[p] & THRONG_ALIVE) == 0) {
    places[p] = 0;
  } else if (fitsTable(g, sphere)) {
    uint cell = cellOf(g, sphere.xyz);
    atomicAdd(cells[cell], 1);
    places[p] = cell + 1;
  } else {
    loosen(p);
  }
}
