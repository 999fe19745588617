// Sets the dispatches of the frame to come. If the last one changed nothing and nothing is new, it would not either, so it gets no work.
layout(set = 1, binding = 2) buffer Fighters LIST(fighters);
layout(set = 1, binding = 3) buffer Events LIST(events);
layout(set = 1, binding = 4) writeonly buffer UnitGroups { uvec3 unitGroups; };
layout(set = 1, binding = 5) writeonly buffer CellGroups { uvec3 gridGroups; };

void prepareFrame(bool runs) {
  unitGroups = uvec3(runs ? throngGroups(max(actorSlots(), blocks.x * blocks.y)) : uvec2(0, 1), 1);
  gridGroups = uvec3(runs ? cellGroups : 0, 1, 1);
  fighters.x = fighters.count = 0;
}
