// What the kernels of births and deaths share.
#define THRONG_SIMULATES
#include "agents.glsl"
#include "layouts.glsl"

// Its groups cover the live actors. The count is of all that should live, so that the host can see an overflow.
layout(binding = THRONG_AT_CENSUS) buffer Census { uint x, y, z, alive; } census;

// The state of a slot that something new has taken. Generation 0 names nothing.
uint refilled(uint state) {
  uint generation = max((state >> 8) + 1 & 0xffffffu, 1);
  return generation << 8 | state & 0xffu | THRONG_ALIVE;
}

void placeChild(uint child, uint parent) {
  throngActorStates[child] = refilled(throngActorStates[child]);
  throngPlace(child, THRONG_VEC3(throngBirthPlaces, parent));
}

// The host has set the rows.
void reachSlot(uint slot) { atomicMax(census.x, throngGroups(slot + 1).x); }
