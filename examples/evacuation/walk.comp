// Each person follows the way to their exit, keeps clear of the others, and is gone once there.
#define THRONG_SIMULATES
#include "agents.glsl"
#include "neighbours.glsl"

const uint INSIDE = 0, LEFT = 1; // the counters; LEFT has one for each exit

layout(push_constant) uniform Constants { float room, push, sway; };
layout(set = 1, binding = 0) readonly buffer Pace { float pace[]; };
layout(set = 1, binding = 1) readonly buffer Exit { uint exit[]; };

void main() {
  uint id;
  if (!nextSlot(id)) return;
  vec3 here = actorPosition(id);
  if (mapArrived(exit[id], here)) {
    addCount(LEFT + exit[id], 1);
    killActor(id);
    return;
  }
  addCount(INSIDE, 1);

  Random r = randomFor(id);
  vec3 way = mapDirection(exit[id], here) + sway * vec3(nextNormal(r), nextNormal(r), 0);
  Neighbours n = neighboursWithin(here, room);
  while (nextNeighbour(n)) {
    float apart = distance(here, n.position);
    if (apart > 0) way += push * (1 - apart / room) * (here - n.position) / apart;
  }
  vec3 stride = way / max(length(way), 1) * pace[id] * frameSeconds();

  // One axis at a time, so that a wall stops only the part of the stride that goes into it.
  if (mapOpen(here + vec3(stride.x, 0, 0))) here.x += stride.x;
  if (mapOpen(here + vec3(0, stride.y, 0))) here.y += stride.y;
  moveActor(id, here);
}
