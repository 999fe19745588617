#version 450
// Draws the visible primitives. No vertex buffer holds a position of the scene's: the instance
// index leads to the primitive, and the primitive to its transform and its actor.
#extension GL_GOOGLE_include_directive : require
#include "throng.glsl"

layout(push_constant) uniform Camera { mat4 viewProjection; };
layout(location = 0) flat out vec3 color;

// Mesh 0 is the square and mesh 1 the arrow.
const vec2 corners[7] = {{-1, -1}, {1, -1}, {1, 1}, {-1, 1}, {-1, -0.8}, {1.2, 0}, {-1, 0.8}};

void main() {
  uint p = visiblePrimitive(gl_InstanceIndex);
  gl_Position = viewProjection * vec4(worldPosition(p, vec3(corners[gl_VertexIndex], 0)), 1);
  bool east = primitiveActorPosition(p).x > 0;
  color = primitiveMesh(p) == 1 ? vec3(1) : east ? vec3(1, 0.4, 0.2) : vec3(0.2, 0.6, 1);
}
