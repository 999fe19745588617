#version 450
// Derives the end of the changed list, where only the actors' positions have changed. That leaves three
// words of a transform to write, and three of its bounds.
#extension GL_GOOGLE_include_directive : require
#include "derive.glsl"

layout(set = 1, binding = 0) readonly buffer Translated { uint x, y, z, first; } translated;

void main() {
  uint i = translated.first + throngItem();
  if (i >= changedPrimitiveCount()) return;
  uint p = changedPrimitive(i);

  vec3 translation, center;
  if (has(OFF_CENTER_BOUNDS | SMALL_CLUSTER_SPANS)) {
    mat4x3 m = worldTransform(p);
    translation = m[3];
    center = worldCenter(p, m);
    deriveSmallClusterSpan(p, m);
  } else {
    center = translation = worldTranslation(p);
  }
  for (uint axis = 0; axis < 3; axis++) {
    throngTransforms[p][axis].w = translation[axis];
    throngBounds[p][axis] = center[axis];
  }
}
