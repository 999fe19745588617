// What the kernels that write world data share. Each walks up the chain of parents itself, so no
// primitive waits for another.
#define THRONG_WRITES_WORLD
#include "throng.glsl"
#include "variant.glsl"

// These have the layouts in throng.glsl, with vectors wherever alignment allows, so that they take fewer accesses.
struct Local { vec2 xy; float z, qx; vec2 qyz; float qw, sx; vec2 syz; };
struct Sphere { vec3 center; float radius; };

layout(binding = THRONG_AT_LOCAL) readonly buffer Locals { Local locals[]; };
layout(binding = THRONG_AT_WORLD_BOUNDS) writeonly buffer Spheres { Sphere spheres[]; };
layout(binding = THRONG_AT_BOUNDS) readonly buffer Bounds { vec4 bounds[]; };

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
  Local l = locals[p];
  return compose(vec3(l.xy, l.z), vec4(l.qx, l.qyz, l.qw), vec3(l.sx, l.syz));
}

// Its rotation and scale. The position, which may be large, is added last and once.
mat4x3 actorAxes(uint actor) {
  vec4 rotation = vec4(0, 0, 0, 1);
  vec3 scale = vec3(1);
  if (has(ROTATIONS)) rotation = throngRotations[actor];
  if (has(SCALES)) scale = THRONG_VEC3(throngScales, actor);
  return compose(vec3(0), rotation, scale);
}

mat4x3 worldTransform(uint p, uint actor, vec3 position) {
  mat4x3 m = mat4x3(1);
  if (has(LOCALS)) m = localTransform(p);
  if (has(LOCALS) && has(PARENTS))
    for (uint up = primitiveParent(p); up != THRONG_NONE; up = primitiveParent(up)) m = localTransform(up) * mat4(m);
  if (has(ROTATIONS | SCALES)) m = actorAxes(actor) * mat4(m);
  m[3] += position;
  return m;
}

// The last column of worldTransform.
vec3 worldTranslation(uint p, uint actor, vec3 position) {
  if (!has(LOCALS)) return position;
  vec3 t = vec3(locals[p].xy, locals[p].z);
  if (has(PARENTS))
    for (uint up = primitiveParent(p); up != THRONG_NONE; up = primitiveParent(up)) t = localTransform(up) * vec4(t, 1);
  if (has(ROTATIONS | SCALES)) t = actorAxes(actor) * vec4(t, 1);
  return t + position;
}

// The most that a matrix stretches anything: its longest axis, or an upper bound under shear.
float stretch(mat4x3 m) {
  mat3 products = transpose(mat3(m)) * mat3(m);
  vec3 sums = abs(products[0]) + abs(products[1]) + abs(products[2]);
  return sqrt(max(sums.x, max(sums.y, sums.z)));
}

vec3 worldCenter(uint p, mat4x3 m) {
  if (has(OFF_CENTER_BOUNDS)) return m * vec4(bounds[p].xyz, 1);
  return m[3];
}

void deriveClusters(mat4x3 m, uint first, uint end, uint step) {
  float grown = stretch(m);
  uint c = first;
  if (c >= end) return;
  do { // a test at the top would cost some drivers one more pass through the body
    ThrongCluster local = throngClusters[c];
    throngWorldClusters[c] = ThrongCluster(m * vec4(local.position, 1), local.holder, vec4(m * vec4(local.bounds.xyz, 1), local.bounds.w * grown));
  } while ((c += step) < end);
}

void deriveSmallClusterSpan(uint p, mat4x3 m) {
  if (!has(SMALL_CLUSTER_SPANS)) return;
  uvec2 span = throngClusterSpans[p];
  deriveClusters(m, span.x, span.x + (span.y <= CHUNK ? span.y : 0), 1);
}

// When only its actor's position has changed, a primitive has three words of its transform to write, and three of its bounds.
// It returns the transform, of which only the translation is set unless clusters or bounds need the rest.
mat4x3 translate(uint p, uint actor, vec3 position) {
  mat4x3 m = mat4x3(1);
  if (has(OFF_CENTER_BOUNDS | SMALL_CLUSTER_SPANS)) m = worldTransform(p, actor, position);
  else m[3] = worldTranslation(p, actor, position);
  for (uint axis = 0; axis < 3; axis++) throngTransforms[p][axis].w = m[3][axis];
  spheres[p].center = worldCenter(p, m);
  return m;
}
