#version 450
// Finds what count.comp does, by reading every item of the first grid one word at a time.
#extension GL_GOOGLE_include_directive : require
#include "neighbours.glsl"

layout(push_constant) uniform Constants { float radius; uint grid; };
layout(set = 1, binding = 0) writeonly buffer Found { uint found[][3]; };

void main() {
  uint id, count = 0, sum = 0;
  if (!nextSlot(id)) return;
  for (uint i = 0; i < gridCount(); i++) {
    vec3 offset = uintBitsToFloat(uvec3(gridWord(i, 0), gridWord(i, 1), gridWord(i, 2))) - actorPosition(id);
    if (dot(offset, offset) > radius * radius) continue;
    count++;
    sum += gridWord(i, 3);
  }
  found[id] = uint[3](count, sum, 0);
}
