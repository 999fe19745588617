#version 450
// Writes down what each accessor says of each primitive.
#extension GL_GOOGLE_include_directive : require
#include "throng.glsl"

struct Probe {
  mat4 toWorld, toLocal, previous;
  vec4 inverseScale; // w is the determinant's sign
  vec4 bounds;
  vec4 actor;        // w is the primitive's custom data
  vec4 previousActor; // w is the actor's
  vec4 offset;       // w counts the visits
  vec4 lastCluster, lastClusterBounds;
};

layout(set = 1, binding = 0) buffer Probes { Probe probes[]; };
layout(set = 1, binding = 1) readonly buffer Wear { float wear[]; };
layout(set = 1, binding = 2) readonly buffer Tint { vec4 tint[]; };

void main() {
  uint p;
  if (!nextSlot(p)) return;
  uvec2 clusters = primitiveClusters(p);
  uint last = clusters.x + clusters.y - 1;
  probes[p] = Probe(localToWorld(p), worldToLocal(p), previousLocalToWorld(p), vec4(inverseScale(p), determinantSign(p)), worldBounds(p),
                    vec4(primitiveActorPosition(p), wear[p]), vec4(previousActorPosition(p), tint[primitiveActor(p)].w),
                    vec4(worldOffset(p), probes[p].offset.w + 1),
                    clusters.y > 0 ? vec4(clusterPosition(last), 1) : vec4(0), clusters.y > 0 ? clusterBounds(last) : vec4(0));
}
