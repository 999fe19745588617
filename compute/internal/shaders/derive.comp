#version 450
// Works out the world transform, bounds and clusters of each primitive on the changed list.
#extension GL_GOOGLE_include_directive : require
#include "derive.glsl"

layout(binding = THRONG_AT_GENERATIONS) buffer Generations { uint generations[]; }; // as last derived

void main() {
  uint i = throngItem();
  if (i >= changedPrimitiveCount()) return;
  uint p = changedPrimitive(i), state = throngPrimitiveStates[p];
  if ((state & THRONG_ALIVE) == 0) return;

  uint actor = primitiveActor(p);
  mat4x3 m = worldTransform(p, actor, actorPosition(actor));
  throngTransforms[p] = transpose(m);
  float radius = 0;
  if (has(BOUNDS)) radius = bounds[p].w * stretch(m);
  throngBounds[p] = vec4(worldCenter(p, m), radius);
  deriveSmallClusterSpan(p, m);
  if (!has(NEW_PRIMITIVES)) return;
  if (generations[p] != state >> 8) { // a new primitive has no history
    generations[p] = state >> 8;
    throngPrevious[p] = transpose(m);
  }
}
