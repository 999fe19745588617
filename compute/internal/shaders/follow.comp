#version 450
// Lists the primitives of the actors that passes moved. If translating one takes no loop, it does that too.
#extension GL_GOOGLE_include_directive : require
#define THRONG_WRITES_CHANGED
#include "derive.glsl"
#include "mark.glsl"

layout(set = 1, binding = 0) readonly buffer Moves { uint x, y, z, count; uvec2 entries[]; } moves;

void main() {
  uint i = throngItem(), firstTranslated = translated.first;
  if (i >= moves.count) return;
  uint actor = moves.entries[i].y;
  uvec2 span = memberSpans[actor];
  vec3 position = actorPosition(actor);
  if (span.y == 0) return;
  do {
    uint p = members[span.x++];
    if (stamps[p] == stamp) continue;
    put(p, atomicAdd(throngChanged.count, 1), firstTranslated);
    if (has(TRANSLATING)) translate(p, actor, position);
  } while (--span.y > 0);
  growDispatches(true);
}
