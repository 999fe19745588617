#version 450
// Searches the scene for rays that keep several hits. Each has a list of its nearest primitives so far, in order.
#extension GL_GOOGLE_include_directive : require
#define ASKS_FOR_LAYERS
#include "query_search.glsl"

bool mayReach(uint q, Query ray, Box box) {
  vec3 low, high;
  return cornersOf(box, largest(abs(ray.origin)), low, high) && crossesBox(ray, low, high);
}

// Each place keeps the nearer of two, and the other goes on to the next. So however invocations interleave, the first
// place ends with the nearest of all, and each later one with the nearest of the rest.
void insert(Query ray, uint p, float away) {
  for (uint place = 0; place < ray.limit;) {
    uint held = loadTally(ray.list + place);
    float heldAway = held == 0 ? 0 : distanceAlong(ray, held - 1);
    if (held != 0 && !isNearerThan(p, away, held - 1, heldAway)) {
      place++;
    } else if (atomicCompSwap(tallies[ray.list + place], held, p + 1) == held) {
      if (held == 0) return;
      p = held - 1;
      away = heldAway;
      place++;
    }
  }
}

void visit(uint q, Query ray, uint p, vec4 sphere) {
  Crossing crossing = crossingOf(ray, sphere);
  if (!crossing.isHit) return;
  uint last = loadTally(ray.list + ray.limit - 1);
  if (last != 0 && !isNearerThan(p, crossing.away, last - 1, distanceAlong(ray, last - 1))) return;
  atomicAdd(tallies[q], 1);
  insert(ray, p, crossing.away);
}

void main() {
  uint q = ownQuery();
  if (q < count) search(q, queries[q]);
}
