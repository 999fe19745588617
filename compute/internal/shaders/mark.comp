#version 450
// Adds primitives to the changed list, each once: those in a list, or all those of the actors in it.
#extension GL_GOOGLE_include_directive : require
#define THRONG_CHANGED
#include "throng.glsl"
#include "groups.glsl"

// An actor's primitives are split among "shares" invocations, of "share" each. 0 means that the
// list holds primitives.
layout(push_constant) uniform Constants { uint count; uint stamp; uint shares; uint share; };
layout(binding = 13) readonly buffer MemberSpans { uvec2 spans[]; };
layout(binding = 14) readonly buffer Members { uint members[]; };
layout(binding = 25) buffer Stamps { uint stamps[]; };
layout(set = 1, binding = 0) readonly buffer List { uint list[]; };

void mark(uint p) {
  if (atomicExchange(stamps[p], stamp) == stamp) return;
  uint at = atomicAdd(throngChanged.count, 1);
  throngChanged.slots[at] = p;
  if (at % gl_WorkGroupSize.x == 0) {
    uvec2 groups = groupsFor(at + 1);
    atomicMax(throngChanged.x, groups.x);
    atomicMax(throngChanged.y, groups.y);
  }
}

void main() {
  uint i = throngItem(), part = i / count;
  if (part >= max(shares, 1)) return;
  uint slot = list[i % count];
  if (shares == 0) {
    mark(slot);
    return;
  }
  uvec2 span = spans[slot];
  for (uint m = part * share; m < min((part + 1) * share, span.y); m++) mark(members[span.x + m]);
}
