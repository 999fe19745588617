// The search for near neighbours, as near in search.go.
//
// Few of those in a unit's cells are near it, and lanes would take turns at the dear work on those few. So a cheap test first
// picks them out, up to 32 at a time, and the lanes then work on theirs together. Two rows of cells are taken as one list,
// which evens the lanes out further.
//
// The loops test at their ends, as lavapipe would otherwise go through each body once more. Such a loop must set its results
// within an `if`, or SwiftShader overwrites them in the lanes that have left it.

struct Search {
  ivec2 centre;
  int radius;
  uint layers; // that are left, the lowest first
  int row;     // the upper of the two

  uint upperStart, upperCount, lowerStart, count; // of their items
  uint tested;
};

int firstRowOf(Search s) { return max((s.centre.y - s.radius) >> cellShift, 0); }
int lastRowOf(Search s) { return min((s.centre.y + s.radius) >> cellShift, cells.y - 1); }

void loadRows(inout Search s) {
  uint layer = findLSB(s.layers);
  uvec2 upper = rowAround(layer, s.row, s.centre, s.radius);
  uvec2 lower = s.row < lastRowOf(s) ? rowAround(layer, s.row + 1, s.centre, s.radius) : uvec2(0);
  s.upperStart = upper.x;
  s.upperCount = upper.y - upper.x;
  s.lowerStart = lower.x;
  s.count = s.upperCount + lower.y - lower.x;
}

// Takes a place among the 32 that are being tested.
uint itemIndex(Search s, uint place) {
  uint entry = s.tested + place;
  return entry < s.upperCount ? s.upperStart + entry : s.lowerStart + entry - s.upperCount;
}

// Has a bit for each that may be near, and in y for each at the very centre. An offset wraps round at 64 cells, which can only make it shorter.
uvec2 testItems(Search s) {
  uvec2 found = uvec2(0);
  uint count = min(s.count - s.tested, 32), place = 0;
  if (count > 0) do {
    uint halves = lowHalvesAt(itemIndex(s, place)) - pack(s.centre);
    ivec2 offset = unpack(halves) >> 2;
    if (dot2(offset, offset) <= square(s.radius)) found |= uvec2(1, halves == 0) << place;
  } while (++place < count);
  return found;
}

// Goes on to the next 32, the next rows or the next layer.
void advance(inout Search s) {
  s.tested += 32;
  if (s.tested < s.count) return;
  s.tested = 0;
  s.row += 2;
  if (s.row <= lastRowOf(s)) return;
  s.row = firstRowOf(s);
  s.layers &= s.layers - 1;
}

#define SEARCH(other, someLayers, somewhere, within, pick, body) { \
  Search search = Search(somewhere, (within) + 2 * ROUNDING_MARGIN, (someLayers) & layersNear, 0, 0, 0, 0, 0, 0); \
  search.row = firstRowOf(search); \
  if (search.layers != 0) do { \
    loadRows(search); \
    uint near = pick; \
    if (near != 0) do { \
      Neighbour other = neighbourAt(itemIndex(search, findLSB(near))); \
      body \
    } while ((near &= near - 1) != 0); \
    advance(search); \
  } while (search.layers != 0); \
}

uint countCentre(uvec2 found, inout uint atCentre) {
  if (found.y != 0) atCentre += bitCount(found.y);
  return found.x & ~found.y;
}

// The second only counts those at the very centre.
#define FOR_EACH_NEAR(other, layers, centre, radius, body) SEARCH(other, layers, centre, radius, testItems(search).x, body)
#define FOR_EACH_AROUND(other, layers, centre, radius, atCentre, body) SEARCH(other, layers, centre, radius, countCentre(testItems(search), atCentre), body)
