#version 450
// Each boid turns the way that its neighbours fly, towards their middle, and away from the nearest.
#extension GL_GOOGLE_include_directive : require
#include "throng.glsl"
#include "neighbours.glsl"

layout(push_constant) uniform Constants { vec2 walls; float sight, room, alignment, cohesion, separation; };
layout(set = 1, binding = 0) readonly buffer Heading { vec2 heading[]; };
layout(set = 1, binding = 1) writeonly buffer NextHeading { vec2 nextHeading[]; };

void main() {
  uint id;
  if (!nextSlot(id)) return;
  vec2 here = actorPosition(id).xy, along = vec2(0), towards = vec2(0), away = vec2(0);
  float count = 0;
  Neighbours n = neighboursWithin(actorPosition(id), sight);
  while (nextNeighbour(n)) {
    vec2 offset = n.position.xy - here;
    float apart = length(offset);
    if (apart == 0) continue; // itself
    along += heading[n.id];
    towards += offset;
    away -= offset / apart * max(1 - apart / room, 0);
    count++;
  }
  vec2 inwards = clamp(here, -walls, walls) - here;
  vec2 turn = (alignment * along + cohesion * towards) / max(count, 1) + separation * away + inwards;
  vec2 next = heading[id] + turn * frameSeconds();
  // Buffers start as zeros, so the first frame gives each boid a heading.
  float angle = float(id * 2654435769u) * (6.2831853 / 4294967296.0);
  nextHeading[id] = frameNumber() > 0 && length(next) > 0 ? normalize(next) : vec2(cos(angle), sin(angle));
}
