#version 450
// Under --verify, notes what the grid gives each actor at the frame's start.
#extension GL_GOOGLE_include_directive : require
#include "neighbours.glsl"

struct Probe { float x, y, z; uint count, sum; };

layout(push_constant) uniform Constants { float radius; };
layout(set = 1, binding = 0) writeonly buffer Probes { Probe probes[]; };

void main() {
  uint id, count = 0, sum = 0;
  if (!nextSlot(id)) return;
  vec3 position = actorPosition(id);
  Neighbours n = neighboursWithin(position, radius);
  while (nextNeighbour(n)) {
    count++;
    sum += n.id;
  }
  probes[id] = Probe(position.x, position.y, position.z, count, sum);
}
