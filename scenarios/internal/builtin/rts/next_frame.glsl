// Sets the groups of the frame to come. If the last one changed nothing and nothing is new, it would not either, so it gets no work.
layout(set = 1, binding = 2) buffer Events LIST(events);
layout(set = 1, binding = 3) writeonly buffer UnitGroups { uvec3 unitGroups; };

void prepareFrame(bool runs) { unitGroups = uvec3(runs ? throngGroups(max(actorSlots(), blocks.x * blocks.y)) : uvec2(0, 1), 1); }
