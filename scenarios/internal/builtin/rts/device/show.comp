#version 450
// Turns the listed units' primitives, and frees the actors of the long dead.
#extension GL_GOOGLE_include_directive : require
#extension GL_KHR_memory_scope_semantics : require
#define THRONG_SIMULATES
#include "arena.glsl"

// A turn about z, from whole numbers alone.
vec4 facing(ivec2 d) { return d.x < 0 ? vec4(0, 0, ONE - d.x, d.y) : vec4(0, 0, d.y, ONE + d.x); }

void main() {
  if (throngItem() >= shown.count) return;
  uint slot = shown.slots[throngItem()];
  Unit u = throngUnits[slot];
  if (u.health <= 0 && frameNumber() == u.stillSince + FREED_AFTER) {
    freeActor(slot);
    return;
  }
  turnPrimitive(actorPrimitive(slot, 0), facing(unpack(u.heading)));
  turnPrimitive(actorPrimitive(slot, 1), facing(unpack(has(u.flags, FIRING) ? u.aim : u.heading)));
}
