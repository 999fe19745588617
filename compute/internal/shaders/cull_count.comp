#version 450
// Gives each visible candidate its level of detail, and its rank within its draw.
#extension GL_GOOGLE_include_directive : require
#include "cull.glsl"

layout(set = 1, binding = 6) writeonly buffer Ranks { uint ranks[]; }; // by view and candidate, with the level in the low bits
layout(binding = THRONG_AT_DRAW_COUNTS) buffer DrawCounts { uint drawCounts[]; };

// Drivers merge atomics only where the address is uniform, so on a GPU the primitives of one draw would queue for its
// count. A draw takes the bin of its low bits. If another has that, it goes to the global count by itself.
const uint BINS = 128; // the workgroup's size
shared uint binDraws[BINS], binCounts[BINS];

uint countInGroup(uint draw) {
  uint lane = gl_LocalInvocationID.x, rank = 0;
  binDraws[lane] = THRONG_NONE;
  binCounts[lane] = 0;
  barrier();

  bool binned = false;
  if (draw != THRONG_NONE) {
    uint owner = atomicCompSwap(binDraws[draw % BINS], THRONG_NONE, draw);
    binned = owner == THRONG_NONE || owner == draw;
    if (binned) rank = atomicAdd(binCounts[draw % BINS], 1);
    else rank = atomicAdd(drawCounts[draw], 1);
  }
  barrier();

  // Each bin's count becomes the rank of its first primitive.
  if (binDraws[lane] != THRONG_NONE) binCounts[lane] = atomicAdd(drawCounts[binDraws[lane]], binCounts[lane]);
  barrier();
  return binned ? binCounts[draw % BINS] + rank : rank;
}

uint levelOf(uint mesh, float away) {
  uint level = 0;
  for (uint i = 0; i < 7; i++) level += uint(min(away, 3e38) >= meshLevels[mesh].distances[i]);
  return level;
}

void rankCandidate(Share share, uint i, View view, vec3 mainEye, bool hasLevels) {
  uint draw = THRONG_NONE, level = 0, rank = 0;
  uint p = i < share.end ? candidate(share, i) : THRONG_NONE;
  if (p != THRONG_NONE && isShown(p, view.mask)) {
    vec4 sphere = sphereOf(p);
    // The host refuses an unknown mesh, but cannot see a primitive that it has reclaimed and that no pass has freed.
    uint mesh = sees(view, sphere) ? primitiveMesh(p) : THRONG_NONE;
    if (mesh < meshes) {
      if (hasLevels) level = levelOf(mesh, distance(sphere.xyz, mainEye));
      draw = drawOf(share.view, p, mesh, level);
    }
  }
  if (has(GROUPED)) rank = countInGroup(draw);
  else if (draw != THRONG_NONE) rank = atomicAdd(drawCounts[draw], 1);
  if (i < share.end) ranks[share.firstRank + i] = draw == THRONG_NONE ? THRONG_NONE : rank << LEVEL_BITS | level;
}

void main() {
  vec3 mainEye = views[0].eye.xyz; // every view takes its levels from there, so that a shadow fits what casts it
  bool hasLevels = has(LODS) && views[0].isPlaced != 0;
  Share share = findShare();
  View view = views[share.view];
  if (has(GROUPED)) { // there is one turn, and every lane must reach its barriers
    rankCandidate(share, share.first, view, mainEye, hasLevels);
    return;
  }
  for (uint i = share.first; i < share.end; i++) rankCandidate(share, i, view, mainEye, hasLevels);
}
