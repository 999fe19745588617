#version 450
// Puts the frame's reinforcements in their slots.
#extension GL_GOOGLE_include_directive : require
#include "throng.glsl"
#include "neighbours.glsl"
#include "rules.glsl"

struct Arrival { ThrongUnit unit; uint slot; };

layout(set = 1, binding = 2) readonly buffer Arrivals { uint count; Arrival arrivals[]; };

void main() {
  uint i = throngItem();
  if (i < count) units[arrivals[i].slot] = arrivals[i].unit;
}
