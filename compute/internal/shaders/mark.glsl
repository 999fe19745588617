// What the kernels that add to the changed list share. No list that they take has a primitive twice, so only
// earlier dispatches can have stamped one.
layout(push_constant) uniform Constants { uint count; uint stamp; uint rows; };
layout(binding = THRONG_AT_MEMBER_SPAN) readonly buffer MemberSpans { uvec2 memberSpans[]; };
layout(binding = THRONG_AT_MEMBERS) readonly buffer Members { uint members[]; };
layout(binding = THRONG_AT_STAMPS) buffer Stamps { uint stamps[]; };
layout(set = 1, binding = 1) buffer Translated { uint x, y, z, first; } translated;

// The entries of a list that one invocation takes.
struct Range { uint first, end, step; };
const Range NO_RANGE = Range(0, 0, 1);

Range membersOfActor(uint actor) {
  uvec2 span = memberSpans[actor];
  return Range(span.x, span.x + (span.y <= CHUNK ? span.y : 0), 1); // a longer one comes in chunks
}

Range shareOfChunk(uvec2 chunk) { return Range(chunk.x + throngItem() % CHUNK_LANES, chunk.x + chunk.y, CHUNK_LANES); }

uint countUnmarked(Range range) {
  uint unmarked = 0;
  for (uint m = range.first; m < range.end; m += range.step) unmarked += uint(stamps[members[m]] != stamp);
  return unmarked;
}

shared uint groupCount, groupStart;
uint reservedAt = 0;

// Makes room on the list for the whole workgroup with one atomic. Every invocation must call it, outside any branch.
void reserveInGroup(uint entries) {
  bool leads = gl_LocalInvocationID.x == 0;
  if (leads) groupCount = 0;
  barrier();
  uint rank = atomicAdd(groupCount, entries);
  barrier();
  if (leads && groupCount > 0) groupStart = atomicAdd(throngChanged.count, groupCount);
  barrier();
  reservedAt = groupStart + rank;
}

// Returns the first of so many places on the list: of those reserved, if the workgroup has done that.
uint takePlaces(uint entries) {
  if (!has(GROUPED)) return atomicAdd(throngChanged.count, entries);
  reservedAt += entries;
  return reservedAt - entries;
}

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
