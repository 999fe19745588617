#define THRONG_SIMULATES
#include "throng.glsl"
#include "neighbours.glsl"
layout(set = 1, binding = 0) buffer Near { uint near[]; };
void main() {
  uint id;
  if (!nextSlot(id)) return;
  Neighbours n = neighboursWithin(actorPosition(id), 3.0);
  while (nextNeighbour(n)) if (n.id != id) near[id]++;
  moveActor(id, actorPosition(id) + vec3(0, 0, 1));
}
