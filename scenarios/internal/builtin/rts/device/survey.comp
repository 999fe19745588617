#version 450
// Finds which layers have units in sight of each block of the map. Most of a large army is far from any enemy, and need not search for one.
#extension GL_GOOGLE_include_directive : require
#extension GL_KHR_memory_scope_semantics : require
#include "arena.glsl"

uint startOf(uint layer, int x, int y) { return gridRun(cellIndex(layer, x, y), 0).x; }

void main() {
  int index = int(throngItem());
  if (index >= items) return;
  int blockRow = divide(index, blocks.x);
  int ownArena = divide(blockRow, blocks.y);
  enter(ownArena << slotShift);
  ivec2 block = ivec2(index - blockRow * blocks.x, blockRow - ownArena * blocks.y);
  ivec2 low = max(((block << blockShift) - surveyReach) >> cellShift, 0);
  ivec2 high = min((((block + 1) << blockShift) + surveyReach) >> cellShift, cells - 1);
  uint present = 0;
  for (uint layer = 0; layer < layerCount; layer++) {
    for (int y = low.y; y <= high.y; y++)
      if (startOf(layer, low.x, y) != startOf(layer, high.x + 1, y)) present |= 1u << layer;
  }
  surveys[index] = present;
}
