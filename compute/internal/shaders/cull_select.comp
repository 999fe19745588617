#version 450
// Lists the buckets that reach into each view. An invocation takes one node, and a workgroup has only one view.
#extension GL_GOOGLE_include_directive : require
#define WRITES_CANDIDATES
#include "cull.glsl"

bool mayShow(View view, Box box) {
  vec3 low, high;
  uint outside = uint(!cornersOf(box, largest(abs(view.eye.xyz)), low, high));
  for (uint i = 0; i < 6; i++) outside |= uint(dot(view.planes[i], vec4(mix(low, high, greaterThan(view.planes[i].xyz, vec3(0))), 1)) < 0);
  return outside == 0 && !(view.eye.w > 0 && distance(clamp(view.eye.xyz, low, high), view.eye.xyz) > view.eye.w);
}

// Whoever raises a view's count adds the workgroups that this takes to the dispatch.
void raiseCount(uint v, uint count) {
  uint before = atomicMax(candidates.counts[v], count);
  if (groupsFor(count) <= groupsFor(before)) return;
  uint added = groupsFor(count) - groupsFor(before);
  uint groups = atomicAdd(candidates.groups, added) + added;
  atomicMax(candidates.x, divideUp(groups, rows));
}

void main() {
  uint slots = primitiveSlots(), looseCount = loose.count, shown = 0;
  uint groupsInView = divideUp(nodes, gl_WorkGroupSize.x);
  uint v = groupIndex() / groupsInView;
  uint node = groupIndex() % groupsInView * gl_WorkGroupSize.x + gl_LocalInvocationID.x;
  if (v >= viewCount || node >= nodes) return;
  View view = views[v];
  for (uint i = 0, children = mayShow(view, boxes[node]) ? FANOUT : 0; i < children; i++) shown |= uint(mayShow(view, boxes[nodes + node * FANOUT + i])) << i;
  if (shown == 0 && node != 0) return;

  uint at = atomicAdd(candidates.bucketCounts[v], bitCount(shown));
  for (; shown != 0; shown &= shown - 1) candidates.buckets[firstBucketOf(v) + at++] = node * FANOUT + findLSB(shown);
  raiseCount(v, min(looseCount + at * BUCKET, slots));
}
