#version 450
// Gives the listed passengers of one depth their transforms in the world, from their carriers', and lists those that changed.
#extension GL_GOOGLE_include_directive : require
#include "carry.glsl"

struct Seat { uint actor, carrier, depth; float rotation[4], scale[3]; };
struct Transform { vec3 position; vec4 rotation; vec3 scale; };

layout(push_constant) uniform Constants { uint depth, stamp; };
layout(binding = THRONG_AT_POSITION) buffer Positions { float positions[]; };
layout(binding = THRONG_AT_ROTATION) buffer Rotations { vec4 rotations[]; };
layout(binding = THRONG_AT_SCALE) buffer Scales { float scales[]; };
layout(binding = THRONG_AT_SEATS) readonly buffer Seats { Seat seats[]; };
layout(set = 1, binding = 0) buffer Relatives { Relative relatives[]; };
layout(set = 1, binding = 1) readonly buffer Runs { uint x, y, z, count; uvec2 entries[]; } runs; // each a first seat and an end
layout(set = 1, binding = 2) buffer Carried { uint x, y, z, count; uvec2 entries[]; } carried;

const vec4 NO_ROTATION = vec4(0, 0, 0, 1);

vec4 unit(vec4 q) {
  float square = dot(q, q);
  return square > 1e-30 ? q * inversesqrt(square) : NO_ROTATION;
}

vec3 rotate(vec4 q, vec3 v) { return v + 2 * cross(q.xyz, cross(q.xyz, v) + q.w * v); }

vec4 multiply(vec4 a, vec4 b) { return vec4(a.w * b.xyz + b.w * a.xyz + cross(a.xyz, b.xyz), a.w * b.w - dot(a.xyz, b.xyz)); }

// How much a scale stretches each axis of something that is rotated under it.
vec3 stretchOf(vec3 scale, vec4 q) {
  vec3 size = abs(scale);
  if (!has(ROTATIONS) || size.x == size.y && size.y == size.z) return size;
  return vec3(length(size * rotate(q, vec3(1, 0, 0))), length(size * rotate(q, vec3(0, 1, 0))), length(size * rotate(q, vec3(0, 0, 1))));
}

// Nothing is sheared, so the result has a rotation and a scale again. A carrier that is mirrored mirrors the rotation too.
Transform carry(Transform carrier, Transform t) {
  if (has(ROTATIONS)) t.rotation = unit(t.rotation);
  if (has(SCALES)) {
    vec3 signs = mix(vec3(1), vec3(-1), lessThan(carrier.scale, vec3(0)));
    t.position *= carrier.scale;
    t.scale *= signs * stretchOf(carrier.scale, t.rotation);
    t.rotation.xyz *= signs.yzx * signs.zxy;
  }
  if (has(ROTATIONS)) {
    vec4 turn = unit(carrier.rotation);
    t.position = rotate(turn, t.position);
    t.rotation = multiply(turn, t.rotation);
  }
  t.position += carrier.position;
  return t;
}

Transform inWorld(uint actor) {
  Transform t = Transform(VEC3(positions, actor), NO_ROTATION, vec3(1));
  if (has(ROTATIONS)) t.rotation = rotations[actor];
  if (has(SCALES)) t.scale = VEC3(scales, actor);
  return t;
}

Transform onCarrier(uint s, uint actor) {
  Transform t = Transform(relatives[actor].position, NO_ROTATION, vec3(1));
  if (has(ROTATIONS)) t.rotation = vec4(VEC3(seats[s].rotation, 0), seats[s].rotation[3]);
  if (has(SCALES)) t.scale = VEC3(seats[s].scale, 0);
  return t;
}

void resolve(uint s) {
  if (seats[s].depth != depth) return;
  uint actor = seats[s].actor;
  if (atomicExchange(relatives[actor].stamp, stamp) == stamp) return;
  Transform t = carry(inWorld(seats[s].carrier), onCarrier(s, actor));
  if (t == inWorld(actor)) return;
  SET_VEC3(positions, actor, t.position)
  if (has(ROTATIONS)) rotations[actor] = t.rotation;
  if (has(SCALES)) SET_VEC3(scales, actor, t.scale)

  uint at = atomicAdd(carried.count, 1);
  carried.entries[at].y = actor;
  if (!startsGroup(at, 1)) return;
  uvec2 groups = groupsFor(at + 1);
  atomicMax(carried.x, groups.x);
  atomicMax(carried.y, groups.y);
}

void main() {
  if (item() >= runs.count) return;
  uvec2 run = runs.entries[item()];
  do resolve(run.x);
  while (++run.x < run.y);
}
