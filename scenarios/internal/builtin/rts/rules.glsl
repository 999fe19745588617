// What the battle's kernels share. The Go files of the same names must agree with them to the bit.
#include "battle.glsl"
#define units throngUnits

// The words of a unit's vectors.
#define POSITION body.xy
#define KIND body.z
#define STATE body.w
#define HEALTH course.x
#define HEADING course.y
#define LANE course.z
#define STEER course.w
#define ROUTE way.x
#define AXIS way.y

struct Body { ivec2 position; uint kind, state; };
struct Course { int health; uint heading; int lane; uint steer; };

Body bodyOf(uint slot) {
  uvec4 words = units[slot].body;
  return Body(ivec2(words.xy), words.z, words.w);
}

Course courseOf(uint slot) {
  ivec4 words = units[slot].course;
  return Course(words.x, words.y, words.z, words.w);
}

const int SHIFT = 10, ONE = 1 << SHIFT; // fixed point: ONE is a cell's side
const uint FREED_AFTER = 4;

// The parts of a unit's state, as unit.go explains them.
const uint PATIENCE = 0xff, CARRY_SHIFT = 8, CARRY = 0xff << CARRY_SHIFT, CALM_STEP = 1 << 16, CALM = 0x3f * CALM_STEP;
const uint MARCHING = 1 << 22, ARRIVED = 1 << 23, IGNORING = 1 << 24, HOLDING = 1 << 25, ENGAGED = 1 << 26, NEAR_WALL = 1 << 27, MOVING = 1 << 28, SKIRTING = 1 << 29;
const uint AIMED = 1 << 30, FINISHED = 1u << 31; // its leg; these two only pass from one kernel to the next

// How a neighbour stands.
const uint ON_THE_MOVE = 0, RESTING = 1, FIRM = 2;

// A layer is a team's ground units or its flyers. Presence has a bit for each, and one for any unit on the move.
const uint GROUND_LAYERS = 0x5555, ANY_MOVING = 1 << 16;

struct Type { ivec2 speedAndSize; int range, minRange, splash; uint damage, reload, reloadPart, targets; int health; };
struct Harm { uint damage, by, lethal; }; // by is the complement of the lowest slot that hit, so none is 0

layout(push_constant) uniform Rules {
  ivec2 mapSize, cells, blocks;
  int cellShift, blockShift, layerShift, widest, cornerWords, span;
  uint rows, cellGroups; // of the dispatches
  uint fresh, awake;     // there are new orders or units; something else may change them
};
layout(set = 1, binding = 1) readonly buffer Types { Type types[]; };

// A list of slots starts with the groups of a dispatch over it. Only that of the events uses the rest: the frame after
// the last in which anything changed, and by a goal's tag, the frame after the last death among those who were there or on their last leg.
const uint GAPS = 256;
#define LIST(name) { uint x, y, z, count, busy, gaps[GAPS]; uint slots[]; } name
#define APPEND(list, slot) { \
  uint at = atomicAdd(list.count, 1); \
  list.slots[at] = slot; \
  if (at % gl_WorkGroupSize.x == 0) atomicMax(list.x, at / gl_WorkGroupSize.x / rows + 1); \
}

uint typeOf(uint kind) { return kind & 0x3ff; }
uint layerOf(uint kind) { return kind >> 13 & 15; }
int radiusOf(uint kind) { return int(kind >> 17); }
uint teamLayers(uint layer) { return 3u << (layer & 14); }

// A grid item has the position; the radius, the stance and a detail; and the slot.
// Beside the grid, and in its order, lie the spots: the low halves of each position, which say how far a near neighbour is.
int itemRadius(uint word) { return int(word & 0x3fff); }

ivec2 cellOf(ivec2 position) { return clamp(position, ivec2(0), mapSize * ONE - 1) >> cellShift; }
int blockOf(ivec2 position) { return (position.y >> blockShift) * blocks.x + (position.x >> blockShift); }
uint indexOf(ivec2 cell, uint layer) { return ((layer >> layerShift) * cells.y + cell.y) * cells.x + cell.x; }
uvec2 rowOf(uint layer, int y, int fromX, int toX) { return gridRun(indexOf(ivec2(fromX, y), layer), toX - fromX + 1); }

int dot2(ivec2 a, ivec2 b) { return a.x * b.x + a.y * b.y; }
ivec2 left(ivec2 v) { return ivec2(-v.y, v.x); }

// These two are exact, whatever the device's floats are off by. Most have no vector division of whole numbers.
int root(int n) {
  uint r = uint(sqrt(float(n)));
  r -= uint(r * r > uint(n));
  return int(r + uint((r + 1) * (r + 1) <= uint(n)));
}

// The quotient must be small, and n not negative.
int divide(int n, int by) {
  int q = int(float(n) / float(by)), rest = n - q * by;
  return q + int(rest >= by) - int(rest < 0);
}

ivec2 over(ivec2 v, int size) { return sign(v) * ivec2(divide(abs(v.x) * ONE, size), divide(abs(v.y) * ONE, size)); }

ivec2 direction(ivec2 v) {
  v = sign(v) * (abs(v) >> max(findMSB(max(abs(v.x), abs(v.y))) - 13, 0));
  return over(v, max(root(dot2(v, v)), 1));
}

// How far an offset lies to the left of an axis, in 64ths of a cell.
int laneOf(ivec2 offset, ivec2 axis) { return dot2(offset / 16, left(axis)) / ONE; }
