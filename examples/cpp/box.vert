#version 450
// Draws the visible primitives as boxes. The instance index leads to the primitive, and that to its transform and its actor.
#extension GL_GOOGLE_include_directive : require
#include "throng.glsl"

layout(set = 1, binding = 0) readonly buffer Tints { vec4 tints[]; }; // the field, by actor
layout(push_constant) uniform Camera { mat4 viewProjection; };
layout(location = 0) flat out vec3 color;

struct Box { vec3 center, halfSize; float brightness; };
const Box boxes[] = {
  {{0, 0, -0.5}, {200, 200, 0.5}, 1},      // the ground
  {{0, 0, 0.5}, {2, 1.3, 0.5}, 0.8},       // a hull
  {{0, 0, 0.4}, {1, 0.85, 0.4}, 1.1},      // a turret
  {{1.9, 0, 0.4}, {0.9, 0.16, 0.16}, 1.1}, // its barrel
  {{0, 0, 0.6}, {1.2, 1, 0.6}, 1},         // a trailer
};
const uint CORNERS = 4, FACES = 6;
const vec3 TO_SUN = normalize(vec3(-0.4, -0.3, 1));

void main() {
  uint corner = gl_VertexIndex % CORNERS, face = gl_VertexIndex / CORNERS % FACES;
  Box box = boxes[gl_VertexIndex / (CORNERS * FACES)];
  uint axis = face / 2;
  vec3 normal = vec3(0), local;
  normal[axis] = local[axis] = face % 2 == 0 ? -1 : 1;
  local[(axis + 1) % 3] = corner % 2 == 0 ? -1 : 1;
  local[(axis + 2) % 3] = corner / 2 == 0 ? -1 : 1;

  uint p = visiblePrimitive(gl_InstanceIndex);
  gl_Position = viewProjection * vec4(worldPosition(p, box.center + local * box.halfSize), 1);
  float light = 0.6 + 0.4 * dot(normalize(mat3(localToWorld(p)) * normal), TO_SUN);
  color = tints[primitiveActor(p)].rgb * box.brightness * light;
}
