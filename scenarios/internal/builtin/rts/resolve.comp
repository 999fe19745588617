#version 450
// Deals the frame's damage, reports deaths, shows each unit in the scene, and frees the long dead.
#extension GL_GOOGLE_include_directive : require
#define THRONG_SIMULATES
#include "throng.glsl"
#include "neighbours.glsl"
#include "rules.glsl"

layout(set = 1, binding = 2) buffer Harms { Harm harms[]; };
layout(set = 1, binding = 3) buffer Kills { uint killCount; layout(offset = 16) uvec2 kills[]; }; // with room for everyone

// A turn about z, from whole numbers alone.
vec4 facing(ivec2 d) { return d.x < 0 ? vec4(0, 0, ONE - d.x, d.y) : vec4(0, 0, d.y, ONE + d.x); }

void main() {
  uint slot;
  if (!nextSlot(slot)) return;
  Unit u = units[slot];
  if (u.health <= 0) {
    if (frameNumber() == u.diedAt + FREED_AFTER) freeActor(slot);
    return;
  }
  Harm harm = harms[slot];
  if (harm.damage > 0) {
    harms[slot] = Harm(0, 0);
    units[slot].health = max(u.health - harm.damage, 0);
    if (harm.damage >= u.health) {
      units[slot].diedAt = frameNumber();
      kills[atomicAdd(killCount, 1)] = uvec2(slot, ~harm.by);
    }
  }
  moveActor(slot, vec3(vec2(u.position) * (1.0 / ONE), 0));
  turnPrimitive(actorPrimitive(slot, 0), facing(u.heading));
  turnPrimitive(actorPrimitive(slot, 1), facing(u.aim));
}
