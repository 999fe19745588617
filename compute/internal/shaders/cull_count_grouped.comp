#version 450
// As cull_count, but a workgroup counts in shared memory first. Drivers merge atomics only where the
// address is uniform, so on a GPU the primitives of one draw would otherwise queue for its count.
#extension GL_GOOGLE_include_directive : require
#include "throng.glsl"
#include "cull.glsl"

layout(binding = THRONG_AT_RANKS) writeonly buffer Ranks { uint ranks[]; };
layout(binding = THRONG_AT_DRAW_COUNTS) buffer DrawCounts { uint drawCounts[]; };

// A draw takes the bin of its low bits. If another has that, it goes to the global count by itself.
const uint BINS = 128; // the workgroup's size
shared uint binDraws[BINS], binCounts[BINS];

void main() {
  uint p = throngItem(), lane = gl_LocalInvocationID.x, draw = THRONG_NONE, rank = THRONG_NONE;
  binDraws[lane] = THRONG_NONE;
  binCounts[lane] = 0;
  barrier();

  bool binned = false;
  if (primitiveAlive(p) && inView(worldBounds(p))) {
    draw = drawOf(p);
    uint owner = atomicCompSwap(binDraws[draw % BINS], THRONG_NONE, draw);
    binned = owner == THRONG_NONE || owner == draw;
    if (binned) rank = atomicAdd(binCounts[draw % BINS], 1);
    else rank = atomicAdd(drawCounts[draw], 1);
  }
  barrier();

  // Each bin's count becomes the rank of its first primitive.
  if (binDraws[lane] != THRONG_NONE) binCounts[lane] = atomicAdd(drawCounts[binDraws[lane]], binCounts[lane]);
  barrier();
  if (p < primitiveSlots()) ranks[p] = binned ? binCounts[draw % BINS] + rank : rank;
}
