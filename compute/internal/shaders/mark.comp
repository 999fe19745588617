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
  if (stamps[p] != stamp) put(p, atomicAdd(throngChanged.count, 1), firstTranslated);
}

// With no stamps to test, one atomic makes room for all of an actor's primitives.
void markAll(uvec2 span) {
  uint at = atomicAdd(throngChanged.count, span.y), m = 0;
  do throngChanged.slots[at + m] = members[span.x + m];
  while (++m < span.y);
  if (-at % gl_WorkGroupSize.x < span.y) listEnd = translatedEnd = at + span.y;
}

void main() {
  uint i = throngItem() / (has(OF_CHUNKS) ? CHUNK_LANES : 1), firstTranslated = has(TRANSLATING) ? translated.first : 0;
  if (i >= count) return;
  if (has(OF_ACTORS | OF_CHUNKS)) {
    uvec2 span = has(OF_CHUNKS) ? uvec2(list[2 * i], list[2 * i + 1]) : memberSpans[list[i]];
    uint m = span.x + (has(OF_CHUNKS) ? throngItem() % CHUNK_LANES : 0), end = span.x + span.y;
    if (m >= end || span.y > CHUNK) return;
    if (has(SOLE)) {
      markAll(span);
    } else {
      do mark(members[m], firstTranslated);
      while ((m += has(OF_CHUNKS) ? CHUNK_LANES : 1) < end);
    }
  } else {
    mark(list[i], firstTranslated);
  }
  growDispatches(has(TRANSLATING));
}
