#version 450
// Copies the units to the host, in the frames that are logged or verified.
#extension GL_GOOGLE_include_directive : require
#include "throng.glsl"
#include "neighbours.glsl"
#include "rules.glsl"

layout(set = 1, binding = 2) writeonly buffer Report { uint reported; layout(offset = 16) ThrongUnit report[]; };

void main() {
  uint slot = throngItem();
  if (slot < actorSlots()) report[slot] = units[slot];
  if (slot == 0) reported = actorSlots();
}
