#version 450
// Adds primitives to the changed list, each once. It takes a list of primitives, of actors, or of
// chunks of their members.
#extension GL_GOOGLE_include_directive : require
#define THRONG_WRITES_CHANGED
#include "throng.glsl"
#include "variant.glsl"
#include "mark.glsl"

layout(set = 1, binding = 0) readonly buffer List { uint list[]; };

void mark(uint p, uint firstTranslated) {
  if (stamps[p] != stamp) put(p, takePlaces(1), firstTranslated);
}

// With no stamps to test, all of an actor's primitives take their places at once.
void markAll(Range range) {
  uint entries = range.end - range.first, at = takePlaces(entries), m = 0;
  do throngChanged.slots[at + m] = members[range.first + m];
  while (++m < entries);
  if (-at % gl_WorkGroupSize.x < entries) listEnd = translatedEnd = at + entries;
}

void markMembers(uint firstTranslated) {
  uint i = throngItem() / (has(OF_CHUNKS) ? CHUNK_LANES : 1);
  Range range = NO_RANGE;
  if (i < count) range = has(OF_CHUNKS) ? shareOfChunk(uvec2(list[2 * i], list[2 * i + 1])) : membersOfActor(list[i]);
  if (has(GROUPED)) reserveInGroup(has(SOLE) ? range.end - range.first : countUnmarked(range));
  uint m = range.first;
  if (m >= range.end) return;
  if (has(SOLE)) {
    markAll(range);
  } else {
    do mark(members[m], firstTranslated);
    while ((m += range.step) < range.end);
  }
}

void markListed(uint firstTranslated) {
  bool listed = throngItem() < count;
  uint p = listed ? list[throngItem()] : 0;
  if (has(GROUPED)) reserveInGroup(uint(listed && stamps[p] != stamp));
  if (listed) mark(p, firstTranslated);
}

void main() {
  uint firstTranslated = has(TRANSLATING) ? translated.first : 0;
  if (has(OF_ACTORS | OF_CHUNKS)) markMembers(firstTranslated);
  else markListed(firstTranslated);
  growDispatches(has(TRANSLATING));
}
