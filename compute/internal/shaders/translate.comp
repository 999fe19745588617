#version 450
// Derives the end of the changed list, where only the actors' positions have changed.
#extension GL_GOOGLE_include_directive : require
#include "derive.glsl"

layout(set = 1, binding = 0) readonly buffer Translated { uint x, y, z, first; } translated;

void main() {
  uint i = translated.first + throngItem();
  if (i >= changedPrimitiveCount()) return;
  uint p = changedPrimitive(i), actor = primitiveActor(p);
  deriveSmallClusterSpan(p, translate(p, actor, actorPosition(actor)));
}
