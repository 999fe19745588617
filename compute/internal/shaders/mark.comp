#version 450
// Adds primitives to the changed list, each once. It takes a list of primitives, of actors, of
// chunks of their members, or of the actors that passes moved.
#extension GL_GOOGLE_include_directive : require
#define THRONG_WRITES_CHANGED
#include "throng.glsl"
#include "variant.glsl"

layout(push_constant) uniform Constants { uint count; uint stamp; uint rows; };
layout(binding = THRONG_AT_MEMBER_SPAN) readonly buffer MemberSpans { uvec2 memberSpans[]; };
layout(binding = THRONG_AT_MEMBERS) readonly buffer Members { uint members[]; };
layout(binding = THRONG_AT_STAMPS) buffer Stamps { uint stamps[]; };
layout(set = 1, binding = 0) readonly buffer List { uint list[]; };
layout(set = 1, binding = 1) buffer Translated { uint x, y, z, first; } translated;

// One past the last entry of this invocation's that starts a group, in the list and in its second part.
uint listEnd = 0, translatedEnd = 0;

// No list has a primitive twice, so only earlier dispatches can have stamped it.
void mark(uint p, uint firstTranslated) {
  if (stamps[p] == stamp) return;
  stamps[p] = stamp;
  uint at = atomicAdd(throngChanged.count, 1);
  throngChanged.slots[at] = p;
  if (at % gl_WorkGroupSize.x == 0) listEnd = at + 1;
  if ((at - firstTranslated) % gl_WorkGroupSize.x == 0) translatedEnd = at - firstTranslated + 1;
}

// One atomic makes room for those of up to 32 members that have no stamp yet.
void markUnstamped(uint first, uint count, uint firstTranslated) {
  uint fresh = 0, m = 0;
  do fresh |= uint(stamps[members[first + m]] != stamp) << m;
  while (++m < count);
  if (fresh == 0) return;
  uint at = atomicAdd(throngChanged.count, bitCount(fresh));
  do {
    uint p = members[first + findLSB(fresh)];
    stamps[p] = stamp;
    throngChanged.slots[at] = p;
    if (at % gl_WorkGroupSize.x == 0) listEnd = at + 1;
    if ((at - firstTranslated) % gl_WorkGroupSize.x == 0) translatedEnd = at - firstTranslated + 1;
    at++;
  } while ((fresh &= fresh - 1) != 0);
}

// With no stamps to test, one atomic makes room for all of an actor's primitives.
void markAll(uvec2 span) {
  uint at = atomicAdd(throngChanged.count, span.y), m = 0;
  do throngChanged.slots[at + m] = members[span.x + m];
  while (++m < span.y);
  if (-at % gl_WorkGroupSize.x < span.y) listEnd = translatedEnd = at + span.y;
}

// The host has set y, for the longest that the list can be, so only x has to grow.
uint groupsInRow(uint items) { return (items + rows * gl_WorkGroupSize.x - 1) / (rows * gl_WorkGroupSize.x); }

void main() {
  uint i = throngItem() / (has(OF_CHUNKS) ? CHUNK_LANES : 1), firstTranslated = has(TRANSLATING) ? translated.first : 0;
  if (i >= (has(OF_MOVES) ? list[3] : count)) return;
  if (has(OF_ACTORS | OF_CHUNKS)) {
    uvec2 span = has(OF_CHUNKS) ? uvec2(list[2 * i], list[2 * i + 1]) : memberSpans[list[has(OF_MOVES) ? 5 + 2 * i : i]];
    uint m = span.x + (has(OF_CHUNKS) ? throngItem() % CHUNK_LANES : 0), end = span.x + span.y;
    if (m >= end || span.y > CHUNK && !has(OF_MOVES)) return;
    if (has(SOLE)) {
      markAll(span);
    } else if (has(OF_MOVES)) {
      do markUnstamped(m, min(end - m, 32), firstTranslated);
      while ((m += 32) < end);
    } else {
      do mark(members[m], firstTranslated);
      while ((m += has(OF_CHUNKS) ? CHUNK_LANES : 1) < end);
    }
  } else {
    mark(list[i], firstTranslated);
  }
  if (listEnd > 0) atomicMax(throngChanged.x, groupsInRow(listEnd));
  if (has(TRANSLATING) && translatedEnd > 0) atomicMax(translated.x, groupsInRow(translatedEnd));
}
