// Finds actors near a point, through a grid that package compute/grid builds in every frame. They are
// seen where they were then, whatever has moved since. Names that start with "throng" or "Throng" may
// change between releases.
//
//   Neighbours n = neighboursWithin(actorPosition(id), 4.0);
//   while (nextNeighbour(n)) if (n.id != id) away += actorPosition(id) - n.position;
//
// A pass that searches two grids defines THRONG_GRIDS as 2 first. One that fills a grid defines THRONG_FILLS_GRID.
#ifndef THRONG_NEIGHBOURS_GLSL
#define THRONG_NEIGHBOURS_GLSL
#include "throng.glsl"

// By this stamp, Throng refuses a pass that was compiled against another release's copy of this file.
// Begin generated stamp
#ifdef GL_COMPUTE_SHADER
layout(local_size_z_id = 48570) in;
#endif
// End generated stamp

#ifndef THRONG_GRIDS
#define THRONG_GRIDS 1
#endif
#ifdef THRONG_FILLS_GRID
#define THRONG_GRID_ACCESS
#else
#define THRONG_GRID_ACCESS readonly
#endif

// Each grid has this many bindings of set 2, in the order of Grid.Bind.
#define THRONG_GRID_BINDINGS 6
#define THRONG_GRID_AT_SHAPE 0
#define THRONG_GRID_AT_STARTS 1
#define THRONG_GRID_AT_PLACES 2
#define THRONG_GRID_AT_ITEMS 3
#define THRONG_GRID_AT_SORTED 4
#define THRONG_GRID_AT_ALARM 5
#define THRONG_GRID_BUFFER(grid, at) layout(std430, set = 2, binding = THRONG_GRID_BINDINGS * grid + at) buffer

readonly THRONG_GRID_BUFFER(0, THRONG_GRID_AT_SHAPE) ThrongGridShape { ivec3 throngGridCells; vec3 throngGridScale; };
// Each cell's count, and after the prefix sum its start in the sorted items. One more entry ends the last cell.
THRONG_GRID_ACCESS THRONG_GRID_BUFFER(0, THRONG_GRID_AT_STARTS) ThrongGridStarts { uint throngGridStarts[]; };
THRONG_GRID_ACCESS THRONG_GRID_BUFFER(0, THRONG_GRID_AT_PLACES) ThrongGridPlaces { uvec2 throngGridPlaces[]; }; // cell, rank within it
THRONG_GRID_ACCESS THRONG_GRID_BUFFER(0, THRONG_GRID_AT_ITEMS) ThrongGridItems { uvec4 throngGridItems[]; };
THRONG_GRID_ACCESS THRONG_GRID_BUFFER(0, THRONG_GRID_AT_SORTED) ThrongGridSorted { uvec4 throngGridSorted[]; };
THRONG_GRID_BUFFER(0, THRONG_GRID_AT_ALARM) ThrongGridAlarm { uint throngGridAlarm; };

#if THRONG_GRIDS == 1
#define THRONG_OF_GRID(grid, first, second) (first)
#elif THRONG_GRIDS == 2
readonly THRONG_GRID_BUFFER(1, THRONG_GRID_AT_SHAPE) ThrongGridShape1 { ivec3 throngGridCells1; vec3 throngGridScale1; };
readonly THRONG_GRID_BUFFER(1, THRONG_GRID_AT_STARTS) ThrongGridStarts1 { uint throngGridStarts1[]; };
readonly THRONG_GRID_BUFFER(1, THRONG_GRID_AT_SORTED) ThrongGridSorted1 { uvec4 throngGridSorted1[]; };
#define THRONG_OF_GRID(grid, first, second) (grid == 0 ? (first) : (second))
#else
#error THRONG_GRIDS must be 1 or 2
#endif

// On a device that limits an invocation's loops, a search that would pass the limit gives up at once, and the host
// reports it. The pipeline sets this constant, and also finds any loop that was cut short all the same.
layout(constant_id = 2000) const uint THRONG_LOOP_LIMIT = 0;
uint throngVisits = 0;

bool throngMayVisit(uint count) {
  throngVisits += count;
  if (THRONG_LOOP_LIMIT == 0 || throngVisits <= THRONG_LOOP_LIMIT) return true;
  throngGridAlarm = 1;
  return false;
}

// Space is endless, and the grid tiles it; where space wraps, a whole number of times. Cells are counted from far below zero, where % is defined.
uvec3 throngCellOf(vec3 position, vec3 scale) {
  const float far = float(1 << 29);
  return uvec3(ivec3(clamp(floor(position * scale), -far, far)) + (1 << 29));
}

uint throngCellIndex(uvec3 cell, uvec3 cells) { return (cell.z * cells.y + cell.y) * cells.x + cell.x; }

// Searching -------------------------------------------------------------------------------------

// A Neighbours is a search under way. After nextNeighbour, id and position are the neighbour's.
struct Neighbours {
  uint id;
  vec3 position;

  uint throngGrid;
  vec4 throngSphere;            // with the radius squared
  uvec3 throngCells;            // of the grid
  uvec2 throngFirst, throngSpan; // of the box of cells, in x and y
  uvec3 throngCell, throngLeft; // the next cell, and how many are left along each axis
  uint throngAt, throngEnd;     // the run of sorted items that is being read
};

// Starts a search of the first or the second grid.
Neighbours neighboursIn(uint grid, vec3 center, float radius) {
  uvec3 cells = uvec3(THRONG_OF_GRID(grid, throngGridCells, throngGridCells1));
  vec3 scale = THRONG_OF_GRID(grid, throngGridScale, throngGridScale1);
  vec3 period = vec3(THRONG_SIZE_X, THRONG_SIZE_Y, THRONG_SIZE_Z), padded = vec3(radius * 1.000001); // for the rounding of distances
  padded = mix(padded, padded + (abs(center) + period) * 0.000001, greaterThan(period, vec3(0)));     // and of cells that lie a period away
  uvec3 low = throngCellOf(center - padded, scale), span = min(throngCellOf(center + padded, scale) - low + 1, cells), first = low % cells;
  bool isSphere = throngIsFinite(center) && !throngIsNaN(radius) && radius >= 0;
  if (!isSphere) span = uvec3(0);
  return Neighbours(THRONG_NONE, vec3(0), grid, vec4(center, radius * radius), cells, first.xy, span.xy, first, span, 0, 0);
}

Neighbours neighboursWithin(vec3 center, float radius) { return neighboursIn(0, center, radius); }

// The cells of a row are one run of the sorted items, or two where the row wraps around.
bool throngNextRun(inout Neighbours n) {
  if (n.throngLeft.z == 0) return false;
  uint from = throngCellIndex(n.throngCell, n.throngCells), count = min(n.throngLeft.x, n.throngCells.x - n.throngCell.x);
  n.throngAt = THRONG_OF_GRID(n.throngGrid, throngGridStarts[from], throngGridStarts1[from]);
  n.throngEnd = THRONG_OF_GRID(n.throngGrid, throngGridStarts[from + count], throngGridStarts1[from + count]);
  n.throngCell.x = 0;
  if ((n.throngLeft.x -= count) == 0) {
    n.throngCell.x = n.throngFirst.x;
    n.throngLeft.x = n.throngSpan.x;
    if (++n.throngCell.y == n.throngCells.y) n.throngCell.y = 0;
    if (--n.throngLeft.y == 0) {
      n.throngCell.y = n.throngFirst.y;
      n.throngLeft.y = n.throngSpan.y;
      if (++n.throngCell.z == n.throngCells.z) n.throngCell.z = 0;
      n.throngLeft.z--;
    }
  }
  if (throngMayVisit(n.throngEnd - n.throngAt + 4)) return true;
  n.throngAt = n.throngEnd;
  n.throngLeft.z = 0;
  return false;
}

float throngNearestImage(float v, float to, float size) { return size == 0 ? v : v - size * floor((v - to) / size + 0.5); }

vec3 throngNearestImage(vec3 p, vec3 to) {
  return vec3(throngNearestImage(p.x, to.x, THRONG_SIZE_X), throngNearestImage(p.y, to.y, THRONG_SIZE_Y), throngNearestImage(p.z, to.z, THRONG_SIZE_Z));
}

bool throngTestNext(inout Neighbours n) {
  if (n.throngAt >= n.throngEnd) return false;
  uvec4 item = THRONG_OF_GRID(n.throngGrid, throngGridSorted[n.throngAt], throngGridSorted1[n.throngAt]);
  n.throngAt++;
  n.id = item.w;
  n.position = throngNearestImage(uintBitsToFloat(item.xyz), n.throngSphere.xyz);
  vec3 offset = n.position - n.throngSphere.xyz;
  return dot(offset, offset) <= n.throngSphere.w;
}

// Gives each actor at or within the radius once, and then false. Where space wraps, its position is the image nearest the centre.
bool nextNeighbour(inout Neighbours n) {
  // Invocations that run side by side share a driver's limit on iterations. Four tests in each keep eight of them within it.
  while (n.throngAt < n.throngEnd || throngNextRun(n))
    if (throngTestNext(n) || throngTestNext(n) || throngTestNext(n) || throngTestNext(n)) return true;
  return false;
}

// Cells and items of your own, in the first grid ---------------------------------------------------

// A cell outside the grid counts as the nearest on its edge.
ivec3 gridClamp(ivec3 cell) { return clamp(cell, ivec3(0), throngGridCells - 1); }

// The items are sorted by cell, so invocations that take them in turn read the same cells.
uint gridCount() { return throngGridStarts[throngGridCells.x * throngGridCells.y * throngGridCells.z]; }
uvec4 gridItem(uint i) { return throngGridSorted[i]; }

// Where an actor that was inserted lies among them.
uint gridIndexOf(uint id) {
  uvec2 place = throngGridPlaces[id];
  return throngGridStarts[place.x] + place.y;
}

// The first item of some cells in a row, and one past their last. A cell's index is (z * height + y) * width + x.
uvec2 gridRun(uint index, uint cells) {
  uvec2 run = uvec2(throngGridStarts[index], throngGridStarts[index + cells]);
  return throngMayVisit(run.y - run.x) ? run : uvec2(0);
}

// The same for a row of clamped cells.
uvec2 gridRow(ivec3 from, int toX) { return gridRun(throngCellIndex(uvec3(from), uvec3(throngGridCells)), uint(toX - from.x) + 1); }

// One word of an item, for a test that spares reading the rest.
uint gridWord(uint i, uint word) { return throngGridSorted[i][word]; }

// Filling: each live actor takes one of these ------------------------------------------------------

#ifdef THRONG_FILLS_GRID
void gridSkip(uint id) { throngGridPlaces[id].x = THRONG_NONE; }

// For a grid with a Scatter pass, which then sets the item at gridIndexOf(id).
void gridReserve(uint id, uint index) { throngGridPlaces[id] = uvec2(index, atomicAdd(throngGridStarts[index], 1)); }
void gridSetItem(uint i, uvec4 item) { throngGridSorted[i] = item; }

void gridInsertAt(uint id, uint index, uvec4 item) {
  gridReserve(id, index);
  throngGridItems[id] = item;
}

void gridInsert(uint id, ivec3 cell, uvec4 item) { gridInsertAt(id, throngCellIndex(uvec3(gridClamp(cell)), uvec3(throngGridCells)), item); }

// Inserts an actor as the searches above expect it. One with no finite position is no one's neighbour.
void gridAdd(uint id) {
  vec3 position = actorPosition(id);
  if (!throngIsFinite(position)) gridSkip(id);
  else gridInsert(id, ivec3(throngCellOf(position, throngGridScale) % uvec3(throngGridCells)), uvec4(floatBitsToUint(position), id));
}
#endif

#endif
