#version 450
// Advances each actor by its velocity. Only those that the device owns have one.
#extension GL_GOOGLE_include_directive : require
#include "item.glsl"

layout(push_constant) uniform Constants { uint count; float dt; };
layout(binding = 0) buffer Positions { float positions[]; };
layout(binding = 1) readonly buffer Velocities { float velocities[]; };

void main() {
  uint slot = item();
  if (slot >= count) return;
  uint x = 3 * slot, y = x + 1, z = x + 2;
  vec3 velocity = vec3(velocities[x], velocities[y], velocities[z]);
  if (velocity == vec3(0)) return;
  // No fused multiply-add, so that a host gets the same bits.
  precise vec3 position = vec3(positions[x], positions[y], positions[z]) + velocity * dt;
  positions[x] = position.x;
  positions[y] = position.y;
  positions[z] = position.z;
}
