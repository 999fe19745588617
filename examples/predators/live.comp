// Prey wander, and breed where there is room. Wolves chase the nearest, breed when they are fed, and starve when they are not.
#define THRONG_SIMULATES
#include "agents.glsl"
#include "neighbours.glsl"

const uint PREY = 0, WOLF = 1; // also their colours and their counters

layout(push_constant) uniform Constants { float sight, bite, fertility, crowding, meal, hunger; };
layout(set = 1, binding = 0) buffer Kind { uint kind[]; };
layout(set = 1, binding = 1) buffer Energy { float energy[]; };

void main() {
  uint id;
  if (!nextSlot(id)) return;
  Random r = randomFor(id);
  if (frameNumber() == 0) { // others read an actor's kind, so it is set before anyone acts
    kind[id] = nextFloat(r) < 0.03 ? WOLF : PREY;
    energy[id] = 1 + nextFloat(r);
  }
  addCount(kind[id], 1);
  if (frameNumber() == 0) return;

  vec3 here = actorPosition(id), toNearest = vec3(sight, 0, 0);
  uint nearest = THRONG_NONE, preyInSight = 0;
  Neighbours n = neighboursWithin(here, sight);
  while (nextNeighbour(n)) {
    if (n.id == id || kind[n.id] != PREY) continue;
    preyInSight++;
    if (distance(n.position, here) >= length(toNearest)) continue;
    nearest = n.id;
    toNearest = n.position - here;
  }

  vec3 stride = 0.15 * vec3(nextNormal(r), nextNormal(r), 0);
  if (kind[id] == PREY) {
    if (nextFloat(r) < fertility * (1 - preyInSight / crowding)) giveBirth(id, here);
  } else {
    energy[id] -= hunger;
    if (length(toNearest) < bite) {
      killActor(nearest);
      energy[id] += meal;
    } else if (nearest != THRONG_NONE) {
      stride += 0.2 * normalize(toNearest);
    }
    if (energy[id] <= 0) killActor(id);
    if (energy[id] > 3) { // the cub inherits the half that is left
      energy[id] /= 2;
      giveBirth(id, here);
    }
  }
  moveActor(id, here + stride);
}
