#version 450
// Lists the buckets that reach into a view. An invocation takes one node.
#extension GL_GOOGLE_include_directive : require
#define WRITES_CANDIDATES
#include "cull.glsl"

bool mayShow(View view, Box box) {
  vec3 low, high;
  uint outside = uint(!cornersOf(box, largest(abs(view.eye.xyz)), low, high));
  for (uint i = 0; i < 6; i++) outside |= uint(dot(view.planes[i], vec4(mix(low, high, greaterThan(view.planes[i].xyz, vec3(0))), 1)) < 0);
  return outside == 0 && !(view.eye.w > 0 && distance(clamp(view.eye.xyz, low, high), view.eye.xyz) > view.eye.w);
}

void main() {
  View view = views[viewIndex];
  uint node = throngItem(), count = loose.count, shown = 0;
  if (node >= nodes) return;
  for (uint i = 0, children = mayShow(view, boxes[node]) ? FANOUT : 0; i < children; i++) shown |= uint(mayShow(view, boxes[nodes + node * FANOUT + i])) << i;
  if (shown == 0 && node != 0) return;

  uint at = atomicAdd(candidates.bucketCount, bitCount(shown));
  for (; shown != 0; shown &= shown - 1) candidates.buckets[at++] = node * FANOUT + findLSB(shown);
  count += at * BUCKET;
  atomicMax(candidates.count, count);
  atomicMax(candidates.x, (min(count, primitiveSlots()) + rows * gl_WorkGroupSize.x - 1) / (rows * gl_WorkGroupSize.x));
}
