#version 450
// Makes the transforms that the last frame derived the previous ones. Afterwards the two are equal
// for every primitive, so one that has come to rest shows no motion.
#extension GL_GOOGLE_include_directive : require
#define THRONG_WRITES_WORLD
#include "throng.glsl"
#include "variant.glsl"

layout(set = 1, binding = 0) readonly buffer Part { uint x, y, z, firstTranslated; };

void main() {
  uint i = throngItem();
  if (has(TRANSLATING)) {
    if ((i += firstTranslated) >= changedPrimitiveCount()) return;
    uint p = changedPrimitive(i);
    for (uint axis = 0; axis < 3; axis++) throngPrevious[p][axis].w = throngTransforms[p][axis].w;
  } else if (i < firstTranslated) {
    uint p = changedPrimitive(i);
    throngPrevious[p] = throngTransforms[p];
  }
}
