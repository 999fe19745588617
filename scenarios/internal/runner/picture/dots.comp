#version 450
// Draws each actor from above. The highest colour wins, whatever the order of threads.
#extension GL_GOOGLE_include_directive : require
#include "throng.glsl"
#include "picture.glsl"

layout(set = 1, binding = 1) readonly buffer Colors { uint colors[]; };

void main() {
  uint id;
  if (!nextSlot(id)) return;
  vec2 from = (actorPosition(id).xy - corner) * zoom - 0.5 * float(width - 1);
  if (!all(greaterThanEqual(from, vec2(-width))) || !all(lessThanEqual(from, vec2(size)))) return; // also for NaN
  ivec2 low = ivec2(floor(from)), high = min(low + width, size);
  for (int y = max(low.y, 0); y < high.y; y++)
    for (int x = max(low.x, 0); x < high.x; x++) atomicMax(pixels[y * size.x + x], 2 + colors[id] % 8);
}
