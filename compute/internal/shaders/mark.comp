#version 450
// Adds primitives to the changed list, each once: those in a list, or all those of the actors in it.
#extension GL_GOOGLE_include_directive : require
#define THRONG_SIMULATES
#include "throng.glsl"

// An actor's primitives are split among "shares" invocations, of "share" each. 0 means that the
// list holds primitives.
layout(push_constant) uniform Constants { uint count; uint shares; uint share; };
layout(set = 1, binding = 0) readonly buffer List { uint list[]; };

void main() {
  uint i = throngItem(), part = i / count;
  if (part >= max(shares, 1)) return;
  uint slot = list[i % count];
  if (shares == 0) {
    throngMark(slot);
    return;
  }
  for (uint m = part * share; m < min((part + 1) * share, actorPrimitiveCount(slot)); m++) throngMark(actorPrimitive(slot, m));
}
