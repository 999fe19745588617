// What the kernels that build and update the index share.
#extension GL_KHR_memory_scope_semantics : require
#define WRITES_INDEX
#include "index.glsl"

// The grid's cells are even between the knots, which are quantiles of the scene along each axis. So they are small where
// it is dense, and an outlier stretches only the last few.
const uint SEGMENTS = 8;
struct Grid { vec3 knots[SEGMENTS + 1]; vec3 extent; float hugeRadius; };

const uint LOOSE = 0xffffffffu;

// A kernel takes count items, from the first. The index holds the slots below placed, and a build has yet to reach the rest.
layout(push_constant) uniform Constants { vec3 shift; uint first, count, placed, nodes, cellBits; };
layout(set = 1, binding = 3) buffer Places { uint places[]; }; // one more than a primitive's entry, or 0, or LOOSE
layout(set = 1, binding = 4) buffer Cells { uint cells[]; };   // counts, then starts, and in the end ends, in primitives
layout(set = 1, binding = 5) buffer TheGrid { Grid grid; };

// A viewer that moves changes an offset that follows the bands, so the index takes that at its longest.
vec4 indexedSphere(uint p) {
  if (!has(OFFSETS)) return throngBounds[p];
  ThrongOffset o = throngOffsets[p];
  return throngSwept(throngBounds[p], o.fade == 0 ? vec3(0) : (vec3(o.x, o.y, o.z) - primitiveActorPosition(p)) * o.fade);
}

bool isFinite(vec4 sphere) { return all(lessThan(floatBitsToUint(abs(sphere)), uvec4(floatBitsToUint(1e37)))); }

// A huge primitive would make its bucket visible from everywhere.
bool fitsTable(Grid g, vec4 sphere) { return isFinite(sphere) && sphere.w <= g.hugeRadius; }

// Each bit of a cell's number halves its longest side, so a flat scene spends none on its height.
bvec3 longestAxis(vec3 v) { return v.x >= largest(v) ? bvec3(1, 0, 0) : bvec3(0, v.y >= v.z, v.y < v.z); }

uint cellOf(Grid g, vec3 center) {
  vec3 share = vec3(0), side = g.extent;
  for (uint k = 0; k < SEGMENTS; k++) share += clamp((center - g.knots[k]) / max(g.knots[k + 1] - g.knots[k], 1e-20), 0, 1);
  uvec3 digits = min(uvec3(share * (0x1000000 / SEGMENTS)), 0xffffff) << 8;
  uint cell = 0;
  for (uint bit = 0; bit < cellBits; bit++) {
    uvec3 axis = uvec3(longestAxis(side)), top = digits >> 31 & axis;
    cell = cell << 1 | top.x | top.y | top.z;
    digits <<= axis;
    side *= 1 - 0.5 * vec3(axis);
  }
  return cell;
}

Box boxOf(vec4 sphere) { return Box(toOrdered(sphere.w - sphere.xyz), toOrdered(sphere.xyz + sphere.w)); }

// Others may be growing the box meanwhile, so even reading it takes atomics.
bool holds(uint i, Box inner) {
  Box outer;
  for (uint axis = 0; axis < 3; axis++) {
    outer.low[axis] = atomicLoad(boxes[i].low[axis], gl_ScopeDevice, 0, 0);
    outer.high[axis] = atomicLoad(boxes[i].high[axis], gl_ScopeDevice, 0, 0);
  }
  return max(outer.low, inner.low) == outer.low && max(outer.high, inner.high) == outer.high;
}

void grow(uint i, Box inner) {
  if (holds(i, inner)) return;
  for (uint axis = 0; axis < 3; axis++) {
    atomicMax(boxes[i].low[axis], inner.low[axis]);
    atomicMax(boxes[i].high[axis], inner.high[axis]);
  }
}

void notePlace(uint p, uint entry, vec4 sphere) {
  places[p] = entry + 1;
  grow(nodes + entry / BUCKET, boxOf(sphere));
  grow(entry / BUCKET / FANOUT, boxOf(sphere));
}

// It stays loose until the next build, so the list never has a slot twice.
void loosen(uint p) {
  places[p] = LOOSE;
  loose.slots[atomicAdd(loose.count, 1)] = p;
}

// Takes the first free entry within a bucket's length from this one, or gives THRONG_NONE.
uint claimEntry(uint p, uint entry) {
  for (uint end = min(entry + BUCKET, nodes * FANOUT * BUCKET); entry < end; entry++)
    if (atomicCompSwap(table[entry], 0, p + 1) == 0) return entry;
  return THRONG_NONE;
}
