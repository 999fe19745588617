#version 450
// Ends a frame, with an invocation for each counter. It adds up that one's stripes, and empties them.
#extension GL_GOOGLE_include_directive : require
#include "agents.glsl"
#include "layouts.glsl"

layout(push_constant) uniform Constants { uint counters; };
layout(binding = THRONG_AT_CENSUS) writeonly buffer Census { uint x, y, z, alive; uvec2 totals[]; };

void main() {
  uint counter = throngItem();
  if (counter >= counters) return;
  uvec2 total = uvec2(0);
  for (uint stripe = 0; stripe < THRONG_STRIPES; stripe++) {
    uint at = stripe * THRONG_MAX_COUNTERS + counter, carry;
    uvec2 tally = throngTallies.counts[at];
    throngTallies.counts[at] = uvec2(0);
    total.x = uaddCarry(total.x, tally.x, carry);
    total.y += tally.y + carry;
  }
  totals[counter] = total;
}
