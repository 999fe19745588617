#version 450
// Lists the primitives of the actors that passes or carriers moved. If translating one takes no loop, it does that too.
// It takes the list of moves, or the chunks of the long actors that may be on it.
#extension GL_GOOGLE_include_directive : require
#define THRONG_WRITES_CHANGED
#include "derive.glsl"
#include "mark.glsl"

layout(set = 1, binding = 0) readonly buffer Moves { uint x, y, z, count; uvec2 entries[]; } moves;
layout(set = 1, binding = 2) readonly buffer Chunks { uvec2 chunks[]; };

void follow(uint actor, Range range, uint firstTranslated) {
  uint member = range.first;
  if (member >= range.end) return;
  vec3 position = actorPosition(actor);
  do {
    uint p = members[member];
    if (stamps[p] == stamp) continue;
    put(p, takePlaces(1), firstTranslated);
    if (has(TRANSLATING)) translate(p, actor, position);
  } while ((member += range.step) < range.end);
  growDispatches(true);
}

void main() {
  uint firstTranslated = translated.first, actor = 0;
  Range range = NO_RANGE;
  if (has(OF_CHUNKS)) {
    uint i = throngItem() / CHUNK_LANES;
    if (i < count) {
      uvec2 chunk = chunks[i];
      actor = primitiveActor(members[chunk.x]);
      bool moved = moves.entries[actor].x == stamp;
      if (moved) range = shareOfChunk(chunk);
    }
  } else if (throngItem() < moves.count) {
    actor = moves.entries[throngItem()].y;
    range = membersOfActor(actor);
  }
  if (has(GROUPED)) reserveInGroup(countUnmarked(range));
  follow(actor, range, firstTranslated);
}
