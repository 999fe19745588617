#version 450
// Makes the transforms that the last frame derived the previous ones. Afterwards the two are equal
// for every primitive, so one that has come to rest shows no motion.
#extension GL_GOOGLE_include_directive : require
#define THRONG_WORLD
#include "throng.glsl"

void main() {
  uint i = throngItem();
  if (gl_GlobalInvocationID.z != 0 || i >= changedPrimitiveCount()) return;
  uint p = changedPrimitive(i);
  throngPrevious[p] = throngTransforms[p];
}
