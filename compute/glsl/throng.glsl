// What a shader can ask of a Throng scene. It works in compute shaders and in a renderer's stages.
// Positions are relative to the scene's origin. Names that start with "throng" or "Throng" and are
// not in the manual may change between releases: use the functions.
#ifndef THRONG_GLSL
#define THRONG_GLSL

// By this stamp, Throng refuses a pass that was compiled against another release's copy of this file.
// Begin generated stamp
#ifdef GL_COMPUTE_SHADER
layout(local_size_y_id = 13693) in;
#endif
// End generated stamp

#ifndef THRONG_SET
#define THRONG_SET 0
#endif
#ifndef THRONG_MOBILITY_ID
#define THRONG_MOBILITY_ID 2
#endif

// A pass that simulates defines THRONG_SIMULATES first. Otherwise only Throng's own kernels write.
#ifdef THRONG_SIMULATES
#define THRONG_STATE_ACCESS
#else
#define THRONG_STATE_ACCESS readonly
#endif
#ifdef THRONG_WRITES_WORLD
#define THRONG_WORLD_ACCESS
#else
#define THRONG_WORLD_ACCESS readonly
#endif
#if defined(THRONG_SIMULATES) || defined(THRONG_WRITES_CHANGED)
#define THRONG_CHANGED_ACCESS
#else
#define THRONG_CHANGED_ACCESS readonly
#endif
#ifdef THRONG_WRITES_VISIBLE
#define THRONG_VISIBLE_ACCESS
#else
#define THRONG_VISIBLE_ACCESS readonly
#endif

const uint THRONG_NONE = 0xffffffffu;

// Specialise a pipeline for the primitives that it will see, and what cannot apply compiles away.
const uint THRONG_ANY = 0, THRONG_STATIC = 1, THRONG_MOVING = 2;
layout(constant_id = THRONG_MOBILITY_ID) const uint THRONG_MOBILITY = THRONG_ANY;

// Buffers ---------------------------------------------------------------------------------------

const uint THRONG_ALIVE = 1, THRONG_IS_STATIC = 4, THRONG_IS_DECAL = 16;

struct ThrongPart { uint actor, mesh, parent; };
struct ThrongLocal { float position[3], rotation[4], scale[3]; };
struct ThrongOffset { float x, y, z, fade; uint byBand; };
struct ThrongCluster { vec3 position; uint holder; vec4 bounds; };

#define THRONG_BUFFER(n) layout(std430, set = THRONG_SET, binding = n) buffer

// A transform is stored as the first three rows of its matrix. A list starts with the groups for an indirect dispatch over it.
// Begin generated buffers
#define THRONG_AT_SCENE 0
#define THRONG_AT_POSITION 1
#define THRONG_AT_STATE 2
#define THRONG_AT_VELOCITY 3
#define THRONG_AT_ROTATION 4
#define THRONG_AT_SCALE 5
#define THRONG_AT_PART 6
#define THRONG_AT_PRIMITIVE_STATE 7
#define THRONG_AT_LOCAL 8
#define THRONG_AT_OFFSET 10
#define THRONG_AT_CLUSTER_SPAN 11
#define THRONG_AT_CLUSTER 12
#define THRONG_AT_MEMBER_SPAN 13
#define THRONG_AT_MEMBERS 14
#define THRONG_AT_LOCAL_TO_WORLD 17
#define THRONG_AT_PREVIOUS_LOCAL_TO_WORLD 18
#define THRONG_AT_WORLD_BOUNDS 19
#define THRONG_AT_WORLD_CLUSTER 20
#define THRONG_AT_CHANGED 21
#define THRONG_AT_VISIBLE 22
#define THRONG_AT_VISIBLE_CLUSTERS 23
#define THRONG_AT_STAMPS 25
#define THRONG_AT_MOVES 28

readonly THRONG_BUFFER(THRONG_AT_SCENE) ThrongScene {
  uint frame; float dt;
  uint actorSlots, primitiveSlots, clusterSlots;
  uint used; // a bit for each binding below 32 whose column is in use
  uint viewerCount, bandCount;
  vec4 viewers[8];
  vec2 bands[4]; // distance, fade
  vec4 planes[6];
  vec4 eye; // w is the greatest distance, or 0
  uint stamp; // of the changed list
  uint moreUsed[3]; // for the higher bindings
} throngScene;
THRONG_STATE_ACCESS THRONG_BUFFER(THRONG_AT_POSITION) ThrongPositions { float throngPositions[]; };
THRONG_STATE_ACCESS THRONG_BUFFER(THRONG_AT_STATE) ThrongActorStates { uint throngActorStates[]; };
readonly THRONG_BUFFER(THRONG_AT_VELOCITY) ThrongVelocities { float throngVelocities[]; };
readonly THRONG_BUFFER(THRONG_AT_ROTATION) ThrongRotations { vec4 throngRotations[]; };
readonly THRONG_BUFFER(THRONG_AT_SCALE) ThrongScales { float throngScales[]; };
readonly THRONG_BUFFER(THRONG_AT_PART) ThrongParts { ThrongPart throngParts[]; };
THRONG_STATE_ACCESS THRONG_BUFFER(THRONG_AT_PRIMITIVE_STATE) ThrongPrimitiveStates { uint throngPrimitiveStates[]; };
readonly THRONG_BUFFER(THRONG_AT_OFFSET) ThrongOffsets { ThrongOffset throngOffsets[]; };
readonly THRONG_BUFFER(THRONG_AT_CLUSTER_SPAN) ThrongClusterSpans { uvec2 throngClusterSpans[]; };
readonly THRONG_BUFFER(THRONG_AT_CLUSTER) ThrongClusters { ThrongCluster throngClusters[]; };
THRONG_WORLD_ACCESS THRONG_BUFFER(THRONG_AT_LOCAL_TO_WORLD) ThrongTransforms { mat3x4 throngTransforms[]; };
THRONG_WORLD_ACCESS THRONG_BUFFER(THRONG_AT_PREVIOUS_LOCAL_TO_WORLD) ThrongPrevious { mat3x4 throngPrevious[]; };
THRONG_WORLD_ACCESS THRONG_BUFFER(THRONG_AT_WORLD_BOUNDS) ThrongBounds { vec4 throngBounds[]; };
THRONG_WORLD_ACCESS THRONG_BUFFER(THRONG_AT_WORLD_CLUSTER) ThrongWorldClusters { ThrongCluster throngWorldClusters[]; };
THRONG_CHANGED_ACCESS THRONG_BUFFER(THRONG_AT_CHANGED) ThrongChanged { uint x, y, z, count; uint slots[]; } throngChanged;
THRONG_VISIBLE_ACCESS THRONG_BUFFER(THRONG_AT_VISIBLE) ThrongVisible { uint x, y, z, count; uint slots[]; } throngVisible;
THRONG_VISIBLE_ACCESS THRONG_BUFFER(THRONG_AT_VISIBLE_CLUSTERS) ThrongVisibleClusters { uint x, y, z, count; uint slots[]; } throngVisibleClusters;

#ifdef THRONG_SIMULATES
THRONG_BUFFER(THRONG_AT_LOCAL) ThrongLocals { ThrongLocal throngLocals[]; };
THRONG_BUFFER(THRONG_AT_MEMBER_SPAN) ThrongMemberSpans { uvec2 throngMemberSpans[]; };
readonly THRONG_BUFFER(THRONG_AT_MEMBERS) ThrongMembers { uint throngMembers[]; };
THRONG_BUFFER(THRONG_AT_STAMPS) ThrongStamps { uint throngStamps[]; };
THRONG_BUFFER(THRONG_AT_MOVES) ThrongMoves { uint x, y, z, count; uvec2 entries[]; } throngMoves;
#endif
// End generated buffers

#define THRONG_VEC3(array, id) vec3(array[3 * (id)], array[3 * (id) + 1], array[3 * (id) + 2])

bool throngUses(uint binding) {
  uint bits = binding < 32 ? throngScene.used : throngScene.moreUsed[binding / 32 - 1];
  return (bits >> binding % 32 & 1) != 0;
}

// These go by the bits, as a driver may assume that no float is NaN or infinite.
const uint THRONG_MAGNITUDE = 0x7fffffffu, THRONG_INFINITY = 0x7f800000u;
bool throngIsNaN(float f) { return (floatBitsToUint(f) & THRONG_MAGNITUDE) > THRONG_INFINITY; }
bool throngIsFinite(vec3 v) { return all(lessThan(floatBitsToUint(v) & THRONG_MAGNITUDE, uvec3(THRONG_INFINITY))); }

// The frame -------------------------------------------------------------------------------------

uint frameNumber() { return throngScene.frame; }
float frameSeconds() { return throngScene.dt; }

// To the nearest viewer; 0 if there is none.
float viewerDistance(vec3 position) {
  float nearest = 0;
  for (uint i = 0; i < throngScene.viewerCount; i++) {
    float d = distance(position, throngScene.viewers[i].xyz);
    nearest = i == 0 ? d : min(nearest, d);
  }
  return nearest;
}

float bandFade(vec3 position) {
  float d = viewerDistance(position);
  vec2 nearer = vec2(0, 1);
  for (uint i = 0; i < throngScene.bandCount; i++) {
    vec2 band = throngScene.bands[i];
    if (d < band.x) return mix(nearer.y, band.y, (d - nearer.x) / (band.x - nearer.x));
    nearer = band;
  }
  return nearer.y;
}

// Actors, by instance ID ------------------------------------------------------------------------

uint actorSlots() { return throngScene.actorSlots; }
bool actorAlive(uint id) { return id < actorSlots() && (throngActorStates[id] & THRONG_ALIVE) != 0; }
uint actorGeneration(uint id) { return throngActorStates[id] >> 8; }
vec3 actorPosition(uint id) { return THRONG_VEC3(throngPositions, id); }
vec3 actorVelocity(uint id) { return throngUses(THRONG_AT_VELOCITY) ? THRONG_VEC3(throngVelocities, id) : vec3(0); }
vec4 actorRotation(uint id) { return throngUses(THRONG_AT_ROTATION) ? throngRotations[id] : vec4(0, 0, 0, 1); }
vec3 actorScale(uint id) { return throngUses(THRONG_AT_SCALE) ? THRONG_VEC3(throngScales, id) : vec3(1); }

// Primitives, by slot ---------------------------------------------------------------------------

uint primitiveSlots() { return throngScene.primitiveSlots; }
bool primitiveAlive(uint p) { return p < primitiveSlots() && (throngPrimitiveStates[p] & THRONG_ALIVE) != 0; }
uint primitiveGeneration(uint p) { return throngPrimitiveStates[p] >> 8; }
uint primitiveActor(uint p) { return throngParts[p].actor; }
uint primitiveMesh(uint p) { return throngParts[p].mesh; }
uint primitiveParent(uint p) { return throngParts[p].parent; }
bool primitiveIsDecal(uint p) { return (throngPrimitiveStates[p] & THRONG_IS_DECAL) != 0; }

bool primitiveIsStatic(uint p) {
  if (THRONG_MOBILITY != THRONG_ANY) return THRONG_MOBILITY == THRONG_STATIC;
  return (throngPrimitiveStates[p] & THRONG_IS_STATIC) != 0;
}

mat4 localToWorld(uint p) { return mat4(transpose(throngTransforms[p])); }

mat4 previousLocalToWorld(uint p) {
  if (THRONG_MOBILITY == THRONG_STATIC) return localToWorld(p);
  return mat4(transpose(throngPrevious[p]));
}

// One over the length of each local axis in the world; 0 for an axis that has collapsed.
vec3 inverseScale(uint p) {
  mat3 m = mat3(localToWorld(p));
  vec3 squares = vec3(dot(m[0], m[0]), dot(m[1], m[1]), dot(m[2], m[2]));
  return mix(vec3(0), inversesqrt(max(squares, 1e-30)), greaterThan(squares, vec3(1e-30)));
}

// With axes of unit length, the determinant neither overflows nor vanishes with the scale.
mat3 throngUnitAxes(uint p) {
  mat3 m = mat3(localToWorld(p));
  vec3 s = inverseScale(p);
  return mat3(m[0] * s.x, m[1] * s.y, m[2] * s.z);
}

// -1 if the primitive is mirrored, and otherwise 1.
float determinantSign(uint p) { return determinant(throngUnitAxes(p)) < 0 ? -1.0 : 1.0; }

// A primitive that has collapsed has no inverse, and takes every point to its own origin.
mat4 worldToLocal(uint p) {
  mat3 u = throngUnitAxes(p);
  float volume = determinant(u);
  vec3 s = abs(volume) > 1e-6 ? inverseScale(p) / volume : vec3(0);
  mat3 back = transpose(mat3(cross(u[1], u[2]) * s.x, cross(u[2], u[0]) * s.y, cross(u[0], u[1]) * s.z));
  return mat4(mat4x3(back[0], back[1], back[2], -(back * localToWorld(p)[3].xyz)));
}

// The owner's position; for a decal, its own translation.
vec3 primitiveActorPosition(uint p) {
  return primitiveIsDecal(p) ? localToWorld(p)[3].xyz : actorPosition(primitiveActor(p));
}

// The actor position taken through world-to-local and then the previous local-to-world. It is
// written as a difference, so that a primitive at rest gives the very same position.
vec3 previousActorPosition(uint p) {
  vec3 position = primitiveActorPosition(p);
  if (THRONG_MOBILITY == THRONG_STATIC) return position;
  mat4 now = localToWorld(p);
  vec3 local = mat3(worldToLocal(p)) * (position - now[3].xyz);
  return position + ((previousLocalToWorld(p) - now) * vec4(local, 1)).xyz;
}

// (target - actor position) * fade. The matrices leave it out.
vec3 worldOffset(uint p) {
  if (!throngUses(THRONG_AT_OFFSET) || throngOffsets[p].fade == 0) return vec3(0);
  ThrongOffset o = throngOffsets[p];
  vec3 from = primitiveActorPosition(p);
  return (vec3(o.x, o.y, o.z) - from) * o.fade * (o.byBand != 0 ? bandFade(from) : 1.0);
}

// Where a point of the primitive ends up, offset and all.
vec3 worldPosition(uint p, vec3 local) { return (localToWorld(p) * vec4(local, 1)).xyz + worldOffset(p); }

vec4 throngSwept(vec4 sphere, vec3 offset) { return sphere + 0.5 * vec4(offset, length(offset)); }

// Centre and radius. They hold the primitive under its offset, or under any part of it.
vec4 worldBounds(uint p) { return throngSwept(throngBounds[p], worldOffset(p)); }

// Clusters, by slot -----------------------------------------------------------------------------

// The first slot and the count.
uvec2 primitiveClusters(uint p) { return throngUses(THRONG_AT_CLUSTER_SPAN) ? throngClusterSpans[p] : uvec2(0); }
uint clusterSlots() { return throngScene.clusterSlots; }
uint clusterPrimitive(uint c) { return throngClusters[c].holder - 1; }
bool clusterAlive(uint c) { return c < clusterSlots() && clusterPrimitive(c) != THRONG_NONE; }
vec3 clusterPosition(uint c) { return throngWorldClusters[c].position + worldOffset(clusterPrimitive(c)); }
vec4 clusterBounds(uint c) { return throngSwept(throngWorldClusters[c].bounds, worldOffset(clusterPrimitive(c))); }

// This frame's lists ----------------------------------------------------------------------------

uint changedPrimitiveCount() { return throngChanged.count; }
uint changedPrimitive(uint i) { return throngChanged.slots[i]; }
uint visiblePrimitiveCount() { return throngVisible.count; }
uint visiblePrimitive(uint i) { return throngVisible.slots[i]; } // in a draw, i is gl_InstanceIndex
uint visibleClusterCount() { return throngVisibleClusters.count; }
uint visibleCluster(uint i) { return throngVisibleClusters.slots[i]; }

bool inView(vec4 sphere) {
  for (uint i = 0; i < 6; i++)
    if (dot(throngScene.planes[i], vec4(sphere.xyz, 1)) < -sphere.w) return false;
  return throngScene.eye.w == 0 || distance(sphere.xyz, throngScene.eye.xyz) - sphere.w <= throngScene.eye.w;
}

// Passes ----------------------------------------------------------------------------------------

#ifdef GL_COMPUTE_SHADER
layout(local_size_x_id = 0) in;
layout(constant_id = 1) const uint THRONG_OVER = 0; // actors, primitives, changed, visible, clusters, items

// The box that space wraps round, which the pipeline sets. An axis with no size does not wrap.
layout(constant_id = 2001) const float THRONG_LOW_X = 0;
layout(constant_id = 2002) const float THRONG_LOW_Y = 0;
layout(constant_id = 2003) const float THRONG_LOW_Z = 0;
layout(constant_id = 2004) const float THRONG_SIZE_X = 0;
layout(constant_id = 2005) const float THRONG_SIZE_Y = 0;
layout(constant_id = 2006) const float THRONG_SIZE_Z = 0;

float throngWrapped(float v, float low, float size) {
  float high = low + size;
  if (size == 0 || v >= low && v < high) return v;
  precise float wrapped = v - size * floor((v - low) / size);
  // A division may be rounded to a lap too many or too few, and a sum onto the box's edge.
  if (wrapped < low) wrapped += size;
  if (wrapped >= high) wrapped -= size;
  return wrapped < low || wrapped >= high ? low : wrapped;
}

vec3 throngWrapped(vec3 p) {
  return vec3(throngWrapped(p.x, THRONG_LOW_X, THRONG_SIZE_X), throngWrapped(p.y, THRONG_LOW_Y, THRONG_SIZE_Y), throngWrapped(p.z, THRONG_LOW_Z, THRONG_SIZE_Z));
}

uint throngItem() {
  return gl_GlobalInvocationID.y * gl_NumWorkGroups.x * gl_WorkGroupSize.x + gl_GlobalInvocationID.x;
}

// Gives this invocation's slot, of whatever the pass runs over. Return at once if it has none.
bool nextSlot(out uint slot) {
  uint i = slot = throngItem();
  if (gl_GlobalInvocationID.z != 0) return false;
  if (THRONG_OVER == 5) return true;
  if (THRONG_OVER == 0) return actorAlive(i);
  if (THRONG_OVER == 4) return clusterAlive(i);
  if (THRONG_OVER == 2) {
    if (i >= changedPrimitiveCount()) return false;
    slot = changedPrimitive(i);
  } else if (THRONG_OVER == 3) {
    if (i >= visiblePrimitiveCount()) return false;
    slot = visiblePrimitive(i);
  }
  if (!primitiveAlive(slot)) return false;
  return THRONG_MOBILITY == THRONG_ANY || ((throngPrimitiveStates[slot] & THRONG_IS_STATIC) != 0) == (THRONG_MOBILITY == THRONG_STATIC);
}

// The groups of an indirect dispatch over so many items, in rows that every device allows.
uvec2 throngGroups(uint items) {
  const uint row = 65535;
  uint groups = (items + gl_WorkGroupSize.x - 1) / gl_WorkGroupSize.x;
  return uvec2(min(groups, row), (groups + row - 1) / row);
}
#endif

// Simulating: only for actors that the device owns, each from one invocation -----------------------

#ifdef THRONG_SIMULATES
// In the order that they were added, until one is removed.
uint actorPrimitiveCount(uint id) { return throngUses(THRONG_AT_MEMBER_SPAN) ? throngMemberSpans[id].y : 0; }
uint actorPrimitive(uint id, uint i) { return throngMembers[throngMemberSpans[id].x + i]; }

// Puts a primitive on the changed list, once.
void throngMark(uint p) {
  if (atomicExchange(throngStamps[p], throngScene.stamp) == throngScene.stamp) return;
  uint at = atomicAdd(throngChanged.count, 1);
  throngChanged.slots[at] = p;
  if (at % gl_WorkGroupSize.x == 0) {
    uvec2 groups = throngGroups(at + 1);
    atomicMax(throngChanged.x, groups.x);
    atomicMax(throngChanged.y, groups.y);
  }
}

void throngPlace(uint id, vec3 position) {
  throngPositions[3 * id] = position.x;
  throngPositions[3 * id + 1] = position.y;
  throngPositions[3 * id + 2] = position.z;
}

// An entry of throngMoves is the stamp of the frame in which that actor last moved, and one of this frame's list of them.
void moveActor(uint id, vec3 position) {
  position = throngWrapped(position);
  if (position == actorPosition(id)) return;
  throngPlace(id, position);
  uint stamp = throngScene.stamp;
  if (throngMoves.entries[id].x == stamp) return;
  throngMoves.entries[id].x = stamp;
  uint at = atomicAdd(throngMoves.count, 1);
  throngMoves.entries[at].y = id;
  if (at % gl_WorkGroupSize.x == 0) atomicMax(throngMoves.x, at / gl_WorkGroupSize.x / throngMoves.y + 1);
}

// Sets the local rotation of a primitive. Its descendants follow.
void turnPrimitive(uint p, vec4 q) {
  float rotation[4] = {q.x, q.y, q.z, q.w};
  if (throngLocals[p].rotation == rotation) return;
  throngLocals[p].rotation = rotation;
  throngMark(p);
}

// Despawns an actor that the host has reclaimed for this frame. Slots that the host has given to
// another actor since are left alone.
void freeActor(uint id) {
  for (uint i = 0; i < actorPrimitiveCount(id); i++) {
    uint p = actorPrimitive(id, i);
    if (primitiveActor(p) == id) throngPrimitiveStates[p] &= ~0xffu;
  }
  if (throngUses(THRONG_AT_MEMBER_SPAN)) throngMemberSpans[id] = uvec2(0);
  throngActorStates[id] &= ~0xffu;
  throngPlace(id, vec3(0));
}
#endif

#endif
