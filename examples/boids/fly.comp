#version 450
// Moves each boid along its new heading, and colours it by that.
#extension GL_GOOGLE_include_directive : require
#define THRONG_SIMULATES
#include "throng.glsl"

layout(push_constant) uniform Constants { float speed; };
layout(set = 1, binding = 0) writeonly buffer Heading { vec2 heading[]; };
layout(set = 1, binding = 1) readonly buffer NextHeading { vec2 nextHeading[]; };
layout(set = 1, binding = 2) writeonly buffer Compass { uint compass[]; };

void main() {
  uint id;
  if (!nextSlot(id)) return;
  vec2 way = heading[id] = nextHeading[id];
  compass[id] = uint(way.x < 0) + 2 * uint(way.y < 0);
  moveActor(id, actorPosition(id) + vec3(way, 0) * speed * frameSeconds());
}
