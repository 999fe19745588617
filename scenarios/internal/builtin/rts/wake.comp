#version 450
// Starts a frame that has new orders or units, as the first has. Any other is prepared by the one before.
#extension GL_GOOGLE_include_directive : require
#include "throng.glsl"
#include "neighbours.glsl"
#include "rules.glsl"
#include "next_frame.glsl"

layout(set = 1, binding = 4) writeonly buffer Fighters LIST(fighters);

void main() {
  if (throngItem() != 0) return;
  prepareFrame(true);
  fighters.y = events.y = rows;
  fighters.z = events.z = 1;
}
