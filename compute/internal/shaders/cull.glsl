// What the culling kernels share. Culling is a counting sort of each view's visible primitives by draw.
#include "index.glsl"

#ifdef WRITES_CANDIDATES
#define CANDIDATE_ACCESS
#else
#define CANDIDATE_ACCESS readonly
#endif

struct View { vec4 planes[6]; vec4 eye; uint mask, isPlaced; };

// A mesh's levels of detail have their draws in a row. A level that it lacks starts at the largest float.
const uint LEVEL_BITS = 3;
struct Levels { uint first; float distances[7]; };

// A workgroup takes so many turns, with a candidate for each lane in each.
layout(push_constant) uniform Constants { uint viewCount, drawsInView, meshes, perLevel, nodes, rows, allDraws, turns; };
layout(set = 1, binding = 3) readonly buffer Views { View views[]; };
layout(set = 1, binding = 4) readonly buffer MeshLevels { Levels meshLevels[]; };

// A view's candidates are the loose primitives, and then the entries of the buckets that reach into it.
// Each view has room to list every bucket. The head is a dispatch of all views' workgroups, end to end.
const uint MAX_VIEWS = 8;
layout(set = 1, binding = 5) CANDIDATE_ACCESS buffer Candidates {
  uint x, y, z, groups;
  uint counts[MAX_VIEWS], bucketCounts[MAX_VIEWS], buckets[];
} candidates;

uint firstBucketOf(uint view) { return view * nodes * FANOUT; }

uint divideUp(uint count, uint by) { return (count + by - 1) / by; }

uint groupsFor(uint candidateCount) { return divideUp(candidateCount, turns * gl_WorkGroupSize.x); }

// A Share is what an invocation takes of one view's candidates: one for each turn, side by side.
struct Share {
  uint view, first, end;
  uint firstRank; // of the view
  uint looseCount;
  bool ofSlots; // the slots are the candidates, as there is no index or it would give more
};

// A workgroup has only one view, so a GPU keeps that in scalar registers. One past the last view's gets an empty share.
Share findShare() {
  uint slots = primitiveSlots(), group = groupIndex(), view = 0, count = 0;
  for (; view < viewCount; view++) {
    count = has(INDEXED) ? min(candidates.counts[view], slots) : slots;
    if (group < groupsFor(count)) break;
    group -= groupsFor(count);
  }
  uint first = (group * gl_WorkGroupSize.x + gl_LocalInvocationID.x) * turns;
  uint end = view < viewCount ? min(first + turns, count) : 0;
  view = min(view, viewCount - 1);
  return Share(view, first, end, view * slots, has(INDEXED) ? loose.count : 0, count == slots);
}

// An empty entry gives THRONG_NONE.
uint candidate(Share share, uint i) {
  if (!has(INDEXED) || share.ofSlots) return i;
  if (i < share.looseCount) return loose.slots[i];
  uint entry = i - share.looseCount;
  uint bucket = candidates.buckets[firstBucketOf(share.view) + entry / BUCKET];
  return table[bucket * BUCKET + entry % BUCKET] - 1;
}

// This is inView, for a view that is already in registers.
bool sees(View view, vec4 sphere) {
  uint outside = 0;
  for (uint i = 0; i < 6; i++) outside |= uint(dot(view.planes[i], vec4(sphere.xyz, 1)) < -sphere.w);
  return outside == 0 && (view.eye.w == 0 || distance(sphere.xyz, view.eye.xyz) - sphere.w <= view.eye.w);
}

uint drawOf(uint view, uint p, uint mesh, uint level) {
  return view * drawsInView + (has(LODS) ? meshLevels[mesh].first + level : mesh) * perLevel + (primitiveIsStatic(p) ? 0 : perLevel - 1);
}
