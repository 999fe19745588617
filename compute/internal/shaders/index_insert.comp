#version 450
// Does index_scatter's work for some slots, in a build that is spread over frames. The scene has changed since
// it was counted, so each primitive finds its cell again, and its entry may be taken.
#extension GL_GOOGLE_include_directive : require
#include "index_write.glsl"

void main() {
  Grid g = grid;
  if (throngItem() >= count) return;
  uint p = first + throngItem();
  if ((throngPrimitiveStates[p] & THRONG_ALIVE) == 0) {
    places[p] = 0;
    return;
  }
  vec4 sphere = indexedSphere(p);
  uint entry = THRONG_NONE;
  if (fitsTable(g, sphere)) entry = claimEntry(p, 2 * atomicAdd(cells[cellOf(g, sphere.xyz)], 1));
  if (entry == THRONG_NONE) loosen(p);
  else notePlace(p, entry, sphere);
}
