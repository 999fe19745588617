// What the kernels that add to the changed list share. No list that they take has a primitive twice, so only
// earlier dispatches can have stamped one.
layout(push_constant) uniform Constants { uint count; uint stamp; uint rows; };
layout(binding = THRONG_AT_MEMBER_SPAN) readonly buffer MemberSpans { uvec2 memberSpans[]; };
layout(binding = THRONG_AT_MEMBERS) readonly buffer Members { uint members[]; };
layout(binding = THRONG_AT_STAMPS) buffer Stamps { uint stamps[]; };
layout(set = 1, binding = 1) buffer Translated { uint x, y, z, first; } translated;

// One past the last entry of this invocation's that starts a group, in the list and in its second part.
uint listEnd = 0, translatedEnd = 0;

void put(uint p, uint at, uint firstTranslated) {
  stamps[p] = stamp;
  throngChanged.slots[at] = p;
  if (at % gl_WorkGroupSize.x == 0) listEnd = at + 1;
  if ((at - firstTranslated) % gl_WorkGroupSize.x == 0) translatedEnd = at - firstTranslated + 1;
}

// The host has set y, for the longest that the list can be, so only x has to grow.
uint groupsInRow(uint items) { return (items + rows * gl_WorkGroupSize.x - 1) / (rows * gl_WorkGroupSize.x); }

void growDispatches(bool translating) {
  if (listEnd > 0) atomicMax(throngChanged.x, groupsInRow(listEnd));
  if (translating && translatedEnd > 0) atomicMax(translated.x, groupsInRow(translatedEnd));
}
