#version 450
// Actors warm up near a source and cool down elsewhere. The hot ones are counted.
#extension GL_GOOGLE_include_directive : require
#include "throng.glsl"

layout(push_constant) uniform Constants { vec3 source; float radius; };
layout(set = 1, binding = 0) buffer Heat { float heat[]; };
layout(set = 1, binding = 1) buffer Hot { uint hot; };

void main() {
  uint id;
  if (!nextSlot(id)) return;
  float change = distance(actorPosition(id), source) < radius ? 1 : -1;
  heat[id] = clamp(heat[id] + change * frameSeconds(), 0, 1);
  if (heat[id] > 0.5) atomicAdd(hot, 1);
}
