#version 450
// Copies an outbox's head, and the records that it counts, to host memory.
#extension GL_GOOGLE_include_directive : require
#include "item.glsl"

layout(push_constant) uniform Constants { uint headWords, recordWords, capacity, lanes; };
layout(set = 1, binding = 0) readonly buffer Outbox { uint outbox[]; };
layout(set = 1, binding = 1) writeonly buffer Host { uint host[]; };

void main() {
  uint used = headWords + min(outbox[0], capacity) * recordWords;
  for (uint word = item(); word < used; word += lanes) host[word] = outbox[word];
}
