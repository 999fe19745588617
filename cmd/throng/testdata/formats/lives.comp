#version 450
// Rules in whole numbers and quarters, which have the same bits on every device.
#extension GL_GOOGLE_include_directive : require
#define THRONG_SIMULATES
#include "agents.glsl"
#include "neighbours.glsl"

layout(set = 1, binding = 0) readonly buffer Kind { uint kind[]; };
layout(set = 1, binding = 1) buffer Energy { int energy[]; };

void main() {
  uint id, prey = 0, first = THRONG_NONE;
  if (!nextSlot(id)) return;
  addCount(kind[id], 1);
  vec3 here = actorPosition(id);
  Neighbours n = neighboursWithin(here, 0.75);
  while (nextNeighbour(n))
    if (kind[n.id] == 0 && prey++ == 0) first = n.id;

  Random r = randomFor(id);
  if (kind[id] == 0 && nextUint(r) % 48 > prey + 30) giveBirth(id, here);
  if (kind[id] == 1 && nextUint(r) % 8 < prey) {
    killActor(first);
    energy[id] += 2;
  }
  if (kind[id] == 1 && !actorIsNewborn(id) && --energy[id] < 0) killActor(id);
  if (energy[id] > 12) {
    energy[id] /= 2;
    giveBirth(id, here);
  }
  vec3 stride = vec3(int(nextUint(r) % 5) - 2, int(nextUint(r) % 5) - 2, 0) * 0.25;
  if (nextUint(r) % 8 == 0) stride = sign(mapDirection(kind[id], here)) * 0.25;
  if (mapOpen(here + stride)) moveActor(id, here + stride);
}
