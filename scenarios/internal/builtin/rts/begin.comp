#version 450
// Empties the lists. If the last frame changed nothing and nothing is new, this one would not either, so it gets no work.
#extension GL_GOOGLE_include_directive : require
#include "throng.glsl"
#include "neighbours.glsl"
#include "rules.glsl"

layout(set = 1, binding = 2) buffer Fighters LIST(fighters);
layout(set = 1, binding = 3) buffer Events LIST(events);
layout(set = 1, binding = 4) writeonly buffer UnitGroups { uvec3 unitGroups; };
layout(set = 1, binding = 5) writeonly buffer CellGroups { uvec3 gridGroups; };

void main() {
  if (throngItem() != 0) return;
  bool runs = (fresh | awake | events.busy | events.count) != 0;
  unitGroups = uvec3(runs ? throngGroups(max(actorSlots(), 1)) : uvec2(0, 1), 1);
  gridGroups = uvec3(runs ? cellGroups : 0, 1, 1);
  fighters.x = fighters.count = events.x = events.count = events.busy = 0;
  fighters.y = events.y = rows;
  fighters.z = events.z = 1;
}
