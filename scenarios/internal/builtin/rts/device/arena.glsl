// What every kernel starts with. It binds the buffers, and gives the rules one battle to work on: that of an arena.
// The rules count slots, groups and legs from 0 in each battle, and the macros here find them among those of all.
#include "throng.glsl"
#include "neighbours.glsl"
#include "battle.glsl"
#include "../rules/generated.glsl"

layout(push_constant) uniform Constants {
  // As rules.Shape has them.
  ivec2 mapSize, cells;
  int cellShift, widest;
  uint teams, layerCount, lookPeriod, typeCount;

  ivec2 blocks;   // of a survey
  int blockShift, surveyReach;

  uint slotShift; // an arena has 1 << slotShift slots
  uint groupRoom, legRoom;
  uint cornerWords, cornerRoom; // of one size of unit, and of one arena; the second is 0 if all share a map
  uint fieldWords;
  uint rows;       // of an indirect dispatch
  uint isBatch;    // or else there is one arena, whose units are the scene's actors
  uint soleSeed;   // of that one

  uint items;     // of this dispatch
  uint listStart; // of its arenas, in listedArenas
};

// The kernels that take longest are compiled once for each case.
#ifndef ALONE
#define ALONE (isBatch == 0)
#endif

struct Arena { uint firstStep, seed, busyAt; };

// A list of slots starts with the groups of a dispatch over it.
#define LIST(name) { uint x, y, z, count; uint slots[]; } name

// In the order of bindings in buffers.go. A kernel binds only those that it uses.
layout(set = 1, binding = 1) buffer AllHits { Hits allHits[]; };
layout(set = 1, binding = 2) buffer Arenas { Arena arenas[]; };
layout(set = 1, binding = 3) buffer Groups { Group groups[]; };
layout(set = 1, binding = 4) readonly buffer Legs { Leg legs[]; };
layout(set = 1, binding = 5) readonly buffer Types { Type types[]; };
layout(set = 1, binding = 6) readonly buffer Damages { uint damages[]; };
layout(set = 1, binding = 7) readonly buffer Corners { uint corners[]; };
layout(set = 1, binding = 8) readonly buffer Fields { uint fields[]; };
layout(set = 1, binding = 9) readonly buffer ListedArenas { uint listedArenas[]; };
layout(set = 1, binding = 10) buffer Seekers LIST(seekers);
layout(set = 1, binding = 11) buffer Fighters LIST(fighters);
layout(set = 1, binding = 12) buffer Victims LIST(victims);
layout(set = 1, binding = 13) buffer Shown LIST(shown);
layout(set = 1, binding = 14) buffer Surveys { uint surveys[]; };
#define OWN_BINDING 15

uint stepNumber = frameNumber();
uint arena, firstSlot, firstCell, frame, seed;
uint layersNear; // no other has a unit that this one could see or touch

// Takes a slot among those of all arenas, and returns it as its battle counts.
uint enter(uint anySlot) {
  arena = anySlot >> slotShift;
  firstSlot = arena << slotShift;
  firstCell = arena * layerCount * cells.x * cells.y;
  frame = ALONE ? stepNumber : stepNumber - arenas[arena].firstStep;
  seed = ALONE ? soleSeed : arenas[arena].seed;
  layersNear = (1u << layerCount) - 1;
  return anySlot - firstSlot;
}

void heedSurvey(ivec2 position) {
  ivec2 block = position >> blockShift;
  layersNear = surveys[(arena * blocks.y + block.y) * blocks.x + block.x];
}

// For a dispatch over the slots of some arenas only.
uint listedSlot(uint item) {
  uint place = item >> slotShift;
  return (listedArenas[listStart + place] << slotShift) + item - (place << slotShift);
}

#define UNIT(slot) throngUnits[firstSlot + (slot)]
#define HITS(slot) allHits[firstSlot + (slot)]
#define GROUP(index) groups[arena * groupRoom + (index)]
#define LEG(index) legs[arena * legRoom + (index)]
#define CORNERS(size, word) corners[arena * cornerRoom + (size) * cornerWords + (word)]
#define FIELD(place, word) fields[(place) * fieldWords + (word)]

#define APPEND(list, slot) { \
  uint at = atomicAdd(list.count, 1); \
  list.slots[at] = firstSlot + (slot); \
  if (at % gl_WorkGroupSize.x == 0) atomicMax(list.x, at / gl_WorkGroupSize.x / rows + 1); \
}

// Few units widen a box, so each looks before it takes its turn at the word.
void widenBox(uint formation, ivec2 position) {
  for (int axis = 0; axis < 2; axis++) {
    if (position[axis] < atomicLoad(GROUP(formation).low[axis], gl_ScopeDevice, 0, 0)) atomicMin(GROUP(formation).low[axis], position[axis]);
    if (position[axis] > atomicLoad(GROUP(formation).high[axis], gl_ScopeDevice, 0, 0)) atomicMax(GROUP(formation).high[axis], position[axis]);
  }
}

#include "../rules/vec.glsl"
#include "../rules/luck.glsl"
#include "../rules/body.glsl"
#include "../rules/grid.glsl"
#include "item.glsl"
#include "search.glsl"
#include "../rules/enlist.glsl"
#include "../rules/walls.glsl"
#include "../rules/weapon.glsl"
#include "../rules/seek.glsl"
#include "../rules/fight.glsl"
#include "../rules/march.glsl"
#include "../rules/crowd.glsl"
#include "../rules/move.glsl"
#include "../rules/suffer.glsl"
