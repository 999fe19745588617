#version 450
// Draws the visible primitives. No vertex buffer holds a position of the scene's: the instance
// index leads to the primitive, and the primitive to its transform and its actor.
#extension GL_GOOGLE_include_directive : require
#include "throng.glsl"

layout(push_constant) uniform Camera { mat4 viewProjection; };
layout(location = 0) flat out vec3 color;

const vec2 corners[15] = {
  {-1, -1}, {1, -1}, {1, 1}, {-1, 1},                                                                         // the hull
  {-0.9, -0.7}, {0.5, -0.7}, {0.5, 0.7}, {-0.9, 0.7}, {0.5, -0.15}, {1.4, -0.15}, {1.4, 0.15}, {0.5, 0.15}, // the turret
  {-1, -0.8}, {1.2, 0}, {-1, 0.8},                                                                            // the same from afar
};

void main() {
  uint p = visiblePrimitive(gl_InstanceIndex);
  gl_Position = viewProjection * vec4(worldPosition(p, vec3(corners[gl_VertexIndex], 0)), 1);
  bool east = primitiveActorPosition(p).x > 0;
  color = primitiveMesh(p) == 1 ? vec3(1, 1, gl_VertexIndex < 12) : east ? vec3(1, 0.4, 0.2) : vec3(0.2, 0.6, 1);
}
