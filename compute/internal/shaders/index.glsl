// The spatial index is a table of primitives in Morton order, half empty so that a newcomer finds room near its
// neighbours. Each bucket of entries has a box round its primitives, and so has each node of buckets. Boxes only
// grow, so they hold whatever is put in. What has no place in the table is on the loose list, which is always tested.
#include "throng.glsl"
#include "variant.glsl"

#ifdef WRITES_INDEX
#define INDEX_ACCESS
#else
#define INDEX_ACCESS readonly
#endif

const uint BUCKET = 32, FANOUT = 32;

// A box is its negated low corner and its high one, as ordered bits, so that atomicMax grows it and zeros are empty.
struct Box { uvec3 low, high; };

layout(binding = THRONG_AT_LAYERS) readonly buffer Layers { uint layers[]; };
layout(set = 1, binding = 0) INDEX_ACCESS buffer Table { uint table[]; }; // one more than a slot, or 0
layout(set = 1, binding = 1) INDEX_ACCESS buffer Boxes { Box boxes[]; };  // of the nodes, and then of the buckets
layout(set = 1, binding = 2) INDEX_ACCESS buffer Loose { uint count, slots[]; } loose;

uvec3 toOrdered(vec3 v) { return floatBitsToUint(v) ^ (uvec3(floatBitsToInt(v) >> 31) | 0x80000000u); }
vec3 fromOrdered(uvec3 u) { return uintBitsToFloat(u ^ (uvec3(~ivec3(u) >> 31) | 0x80000000u)); }

uint groupIndex() { return gl_WorkGroupID.y * gl_NumWorkGroups.x + gl_WorkGroupID.x; }

float largest(vec3 v) { return max(v.x, max(v.y, v.z)); }

// The corners have a margin for rounding, in them and in sums of some other size. An empty box gives false.
bool cornersOf(Box box, float size, out vec3 low, out vec3 high) {
  low = -fromOrdered(box.low);
  high = fromOrdered(box.high);
  float margin = 1e-6 * (largest(max(abs(low), abs(high))) + size);
  low -= margin;
  high += margin;
  return box.high.x != 0;
}

vec4 sphereOf(uint p) { return has(OFFSETS) ? worldBounds(p) : throngBounds[p]; }

// A kernel that few frames run asks the header, which halves the variants to compile ahead.
#ifdef ASKS_FOR_LAYERS
#define HAS_LAYERS throngUses(THRONG_AT_LAYERS)
#else
#define HAS_LAYERS has(LAYERS)
#endif

// Whether a primitive is alive, not hidden, and on one of a mask's layers. With no layer it is on the first.
bool isShown(uint p, uint mask) {
  const uint HIDDEN = 1 << 16;
  uint word = HAS_LAYERS ? layers[p] : 0;
  return (throngPrimitiveStates[p] & THRONG_ALIVE) != 0 && word < HIDDEN && (max(word, 1) & mask) != 0;
}

// A hash of 31 bits, of which the high ones are the best.
uint scramble(uint n) {
  n = (n ^ n >> 16) * 0x9e3779b1u;
  return (n ^ n >> 15) * 0x9e3779b1u >> 1;
}
