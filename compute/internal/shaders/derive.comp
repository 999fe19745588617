#version 450
// Works out the world transform, bounds and clusters of each changed primitive. It walks up the
// chain of parents itself, so no primitive waits for another.
#extension GL_GOOGLE_include_directive : require
#define THRONG_WORLD
#include "throng.glsl"

// Each z of the dispatch takes a share of a primitive's clusters.
layout(push_constant) uniform Constants { uint share; };
layout(binding = 8) readonly buffer Locals { ThrongLocal locals[]; };
layout(binding = 9) readonly buffer Bounds { vec4 bounds[]; };
layout(binding = 26) buffer Generations { uint generations[]; }; // as last derived

mat4x3 compose(vec3 position, vec4 q, vec3 scale) {
  float square = dot(q, q);
  vec4 t = square > 1e-30 ? q * (2 / square) : vec4(0);
  return mat4x3(
      scale.x * vec3(1 - t.y * q.y - t.z * q.z, t.x * q.y + t.w * q.z, t.x * q.z - t.w * q.y),
      scale.y * vec3(t.x * q.y - t.w * q.z, 1 - t.x * q.x - t.z * q.z, t.y * q.z + t.w * q.x),
      scale.z * vec3(t.x * q.z + t.w * q.y, t.y * q.z - t.w * q.x, 1 - t.x * q.x - t.y * q.y),
      position);
}

mat4x3 localTransform(uint p) {
  ThrongLocal l = locals[p];
  return compose(vec3(l.position[0], l.position[1], l.position[2]), vec4(l.rotation[0], l.rotation[1], l.rotation[2], l.rotation[3]),
                 vec3(l.scale[0], l.scale[1], l.scale[2]));
}

// The actor's position, which may be large, is added last and once.
mat4x3 worldTransform(uint p) {
  uint actor = primitiveActor(p);
  mat4x3 m = compose(vec3(0), actorRotation(actor), actorScale(actor));
  if (throngUses(8)) {
    mat4x3 chain = localTransform(p);
    for (uint up = primitiveParent(p); up != THRONG_NONE; up = primitiveParent(up)) chain = localTransform(up) * mat4(chain);
    m = m * mat4(chain);
  }
  m[3] += actorPosition(actor);
  return m;
}

// The most that a matrix stretches anything: its longest axis, or an upper bound under shear.
float stretch(mat3 m) {
  mat3 products = transpose(m) * m;
  vec3 sums = abs(products[0]) + abs(products[1]) + abs(products[2]);
  return sqrt(max(sums.x, max(sums.y, sums.z)));
}

void main() {
  uint i = throngItem(), first = gl_GlobalInvocationID.z * share;
  if (i >= changedPrimitiveCount()) return;
  uint p = changedPrimitive(i);
  uvec2 span = primitiveClusters(p);
  if (!primitiveAlive(p) || first > 0 && first >= span.y) return;

  mat4x3 m = worldTransform(p);
  float grown = stretch(mat3(m));
  for (uint c = span.x + first; c < span.x + min(first + share, span.y); c++) {
    ThrongCluster local = throngClusters[c];
    throngWorldClusters[c] = ThrongCluster(m * vec4(local.position, 1), local.holder, vec4(m * vec4(local.bounds.xyz, 1), local.bounds.w * grown));
  }
  if (first > 0) return;

  vec4 sphere = throngUses(9) ? bounds[p] : vec4(0);
  throngBounds[p] = vec4(m * vec4(sphere.xyz, 1), sphere.w * grown);
  throngTransforms[p] = transpose(m);
  if (generations[p] != primitiveGeneration(p)) { // a new primitive has no history
    generations[p] = primitiveGeneration(p);
    throngPrevious[p] = transpose(m);
  }
}
