// Chance, births, deaths, counters and the map, for the passes of the scenario agents, or of a pipeline with Options.Agents.
// Names that start with "throng" or "Throng" may change between releases.
//
//   Random r = randomFor(id);
//   if (nextFloat(r) < 0.01) giveBirth(id, actorPosition(id));
#ifndef THRONG_AGENTS_GLSL
#define THRONG_AGENTS_GLSL
#include "throng.glsl"

// By this stamp, Throng refuses a pass that was compiled against another release's copy of this file.
// Begin generated stamp
#ifdef GL_COMPUTE_SHADER
layout(local_size_z_id = 48570) in;
#endif
// End generated stamp

// A bit for each of 32 slots. Passes set dying and bearing, and the next frame starts by acting on them.
struct ThrongFates { uint alive, dying, bearing, newborn; };

// Begin generated buffers
#define THRONG_AT_SEED 50
#define THRONG_AT_FATES 51
#define THRONG_AT_BIRTH_PLACES 52
#define THRONG_AT_TALLIES 53
#define THRONG_AT_MAP 55

const uint THRONG_MAX_COUNTERS = 64, THRONG_MAX_GOALS = 256, THRONG_STRIPES = 16;

readonly THRONG_BUFFER(THRONG_AT_SEED) ThrongAgentsSeed { uvec2 throngSeed; };
THRONG_BUFFER(THRONG_AT_FATES) ThrongAgentsFates { ThrongFates throngFates[]; };
THRONG_BUFFER(THRONG_AT_BIRTH_PLACES) ThrongAgentsBirthPlaces { float throngBirthPlaces[]; };
THRONG_BUFFER(THRONG_AT_TALLIES) ThrongAgentsTallies { uint strayCounter, strayGoal; uvec2 counts[]; } throngTallies;
readonly THRONG_BUFFER(THRONG_AT_MAP) ThrongAgentsMap {
  uvec2 size;
  uint goals, nearestField, firstField, fieldWords;
  uvec2 goalCells[THRONG_MAX_GOALS];
  uint words[];
} throngMap;
// End generated buffers

// The pipeline sets these: a hash of the pass's name, which is never 0, and how many counters and slots there are.
// The defaults leave no code out, for those who compile a pass only to measure it.
layout(constant_id = 2007) const uint THRONG_PASS = 1;
layout(constant_id = 2008) const uint THRONG_COUNTERS = 64;
layout(constant_id = 2009) const uint THRONG_CAPACITY = 0x7fffffff;

// Chance ----------------------------------------------------------------------------------------

// A Random is a stream of numbers under way.
struct Random {
  uvec2 throngKey;
  uvec3 throngStream; // the actor, the frame and the pass
  uint throngDrawn;
  uvec4 throngBlock;
};

// Philox4x32-10, of Salmon, Moraes, Dror and Shaw, "Parallel Random Numbers: As Easy as 1, 2, 3", 2011.
uvec4 throngPhilox(uvec4 counter, uvec2 key) {
  const uvec2 multipliers = uvec2(0xd2511f53u, 0xcd9e8d57u), keyStep = uvec2(0x9e3779b9u, 0xbb67ae85u);
  for (uint turn = 0; turn < 10; turn++) {
    uvec2 high, low;
    umulExtended(counter.xz, multipliers, high, low);
    counter = uvec4(high.y ^ counter.y ^ key.x, low.y, high.x ^ counter.w ^ key.y, low.x);
    key += keyStep;
  }
  return counter;
}

// The seed, the frame, the pass and the actor decide a stream. So within a pass, each call for one actor starts the same one.
Random randomFor(uint id) { return Random(throngSeed, uvec3(id, frameNumber(), THRONG_PASS), 0, uvec4(0)); }

uint nextUint(inout Random r) {
  if (r.throngDrawn % 4 == 0) r.throngBlock = throngPhilox(uvec4(r.throngDrawn / 4, r.throngStream), r.throngKey);
  r.throngDrawn++;
  uint drawn = r.throngBlock.x;
  r.throngBlock = r.throngBlock.yzwx;
  return drawn;
}

// From 0 up to but not including 1, in steps of 2^-24.
float nextFloat(inout Random r) { return float(nextUint(r) >> 8) * (1.0 / 16777216.0); }

// With a mean of 0 and a deviation of 1, by the Box-Muller transform.
float nextNormal(inout Random r) {
  float square = -2 * log(1 - nextFloat(r));
  float angle = (2 * nextFloat(r) - 1) * 3.14159265; // only between -π and π does Vulkan bound the error of cos
  return sqrt(max(square, 0)) * cos(angle);
}

// Births and deaths -----------------------------------------------------------------------------

uint throngBitOf(uint id) { return 1u << id % 32; }

// It is gone from the next frame on. Any number of invocations may kill one actor.
void killActor(uint id) {
  if (id < THRONG_CAPACITY) atomicOr(throngFates[id / 32].dying, throngBitOf(id));
}

// The next frame has a new actor there, with the buffer elements that its parent ends this frame with. A parent has one child
// in a frame, at the place that it gave last, also if it dies. Call it for a parent from one invocation.
void giveBirth(uint id, vec3 position) {
  if (id >= THRONG_CAPACITY) return;
  atomicOr(throngFates[id / 32].bearing, throngBitOf(id));
  position = throngWrapped(position);
  for (uint axis = 0; axis < 3; axis++) throngBirthPlaces[3 * id + axis] = position[axis];
}

// True in the first frame of an actor that giveBirth made.
bool actorIsNewborn(uint id) { return id < THRONG_CAPACITY && (throngFates[id / 32].newborn & throngBitOf(id)) != 0; }

// Counters --------------------------------------------------------------------------------------

// A tally has 64 bits, the low word first. Whichever addition wraps the low word carries, so the order does not matter.
void throngTally(uint counter, uint low, uint high) {
  if (counter >= THRONG_COUNTERS) {
    throngTallies.strayCounter = THRONG_PASS;
    return;
  }
  // Workgroups take turns among the stripes, so that they do not all queue for one address.
  uint at = gl_WorkGroupID.x % THRONG_STRIPES * THRONG_MAX_COUNTERS + counter;
  uint before = atomicAdd(throngTallies.counts[at].x, low);
  high += uint(before + low < before);
  if (high != 0) atomicAdd(throngTallies.counts[at].y, high);
}

// A counter is its place in the list, from 0. Each starts a frame at 0.
void addCount(uint counter, int n) { throngTally(counter, uint(n), uint(n >> 31)); }
void addCount(uint counter, uint n) { throngTally(counter, n, 0); }

// The map: cells that are 1 wide, from the origin on --------------------------------------------

// A goal is its place in the list, from 0, or this for whichever has the shortest way.
const uint NEAREST_GOAL = THRONG_NONE;

// THRONG_NONE off the map.
uint throngMapCell(vec2 position) {
  if (!throngIsFinite(vec3(position, 0))) return THRONG_NONE;
  bool isOnMap = all(greaterThanEqual(position, vec2(0))) && all(lessThan(position, vec2(throngMap.size)));
  return isOnMap ? uint(position.y) * throngMap.size.x + uint(position.x) : THRONG_NONE;
}

vec2 throngOnMap(vec2 position) { return throngWrapped(vec3(position, 0)).xy; }

// A field has four bits for each cell: one of eight steps, counted from 1, or one of these.
const uint THRONG_NO_WAY = 0, THRONG_STRAIGHT = 9, THRONG_ARRIVED = 10;

uint throngWay(uint goal, vec2 position) {
  uint goals = throngMap.goals, cell = throngMapCell(position);
  if (goals == 0 || goal >= goals && goal != NEAREST_GOAL) {
    throngTallies.strayGoal = THRONG_PASS;
    return THRONG_NO_WAY;
  }
  if (cell == THRONG_NONE) return THRONG_NO_WAY;
  uint field = goal == NEAREST_GOAL ? throngMap.nearestField : goal;
  return throngMap.words[throngMap.firstField + field * throngMap.fieldWords + cell / 8] >> cell % 8 * 4 & 15;
}

// False in a wall, and off the map.
bool mapOpen(vec2 position) {
  uint cell = throngMapCell(throngOnMap(position));
  return cell != THRONG_NONE && (throngMap.words[cell / 32] & throngBitOf(cell)) != 0;
}

// A unit vector along a shortest way. A step of up to one cell that follows it meets no wall.
// It is zero in the goal's cell, and where there is no way.
vec2 mapDirection(uint goal, vec2 position) {
  const vec2 steps[8] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}, {1, 1}, {-1, 1}, {-1, -1}, {1, -1}};
  position = throngOnMap(position);
  uint way = throngWay(goal, position);
  if (way == THRONG_NO_WAY || way == THRONG_ARRIVED) return vec2(0);
  if (way != THRONG_STRAIGHT) return normalize(steps[way - 1]);
  // The field to the nearest of several goals is never straight.
  return normalize(vec2(throngMap.goalCells[goal == NEAREST_GOAL ? 0 : goal]) + 0.5 - position);
}

// True in the goal's cell.
bool mapArrived(uint goal, vec2 position) { return throngWay(goal, throngOnMap(position)) == THRONG_ARRIVED; }

// The same for a position in space, whose z does not count.
bool mapOpen(vec3 position) { return mapOpen(position.xy); }
vec3 mapDirection(uint goal, vec3 position) { return vec3(mapDirection(goal, position.xy), 0); }
bool mapArrived(uint goal, vec3 position) { return mapArrived(goal, position.xy); }

#endif
