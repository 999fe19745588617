// A uniform grid, built anew in every frame by a counting sort. Its buffers come first in set 1.
// A kernel that builds it defines GRID_BUILDS; one that only looks things up does not.
#ifdef GRID_BUILDS
#define GRID_ACCESS
#else
#define GRID_ACCESS readonly
#endif

layout(set = 1, binding = 0) readonly buffer GridShape { ivec3 gridCells; };
// First each cell's count, and after the scan its start. One more entry ends the last cell.
layout(set = 1, binding = 1) GRID_ACCESS buffer GridStarts { uint gridStarts[]; };
layout(set = 1, binding = 2) GRID_ACCESS buffer GridPlaces { uvec2 gridPlaces[]; }; // cell, rank within it
layout(set = 1, binding = 3) GRID_ACCESS buffer GridItems { uvec4 gridItems[]; };
layout(set = 1, binding = 4) GRID_ACCESS buffer GridSorted { uvec4 gridSorted[]; };
layout(set = 1, binding = 5) buffer GridAlarm { uint gridAlarm; };

// Whatever lies outside belongs to the nearest cell on the edge, and is found there.
ivec3 gridClamp(ivec3 cell) { return clamp(cell, ivec3(0), gridCells - 1); }
uint gridIndex(ivec3 cell) { return uint((cell.z * gridCells.y + cell.y) * gridCells.x + cell.x); }
uint gridCount() { return gridStarts[gridCells.x * gridCells.y * gridCells.z]; }

// The cells of a row lie side by side, so they are one range of gridSorted.
uvec2 gridRow(ivec3 from, int toX) { return uvec2(gridStarts[gridIndex(from)], gridStarts[gridIndex(ivec3(toX, from.yz)) + 1]); }

// Some drivers silently cut long loops short, so an invocation that would visit too many items
// gives up and has the host say so.
const uint GRID_MOST_VISITS = 25000;
uint gridVisits = 0;

uvec2 gridVisit(uvec2 range) {
  if ((gridVisits += range.y - range.x) <= GRID_MOST_VISITS) return range;
  gridAlarm = 1;
  return uvec2(0);
}

#ifdef GRID_BUILDS
void gridSkip(uint slot) { gridPlaces[slot].x = THRONG_NONE; }

void gridInsert(uint slot, ivec3 cell, uvec4 item) {
  uint index = gridIndex(gridClamp(cell));
  gridPlaces[slot] = uvec2(index, atomicAdd(gridStarts[index], 1));
  gridItems[slot] = item;
}
#endif
