#version 450
// For the listed units: ends their legs, deals the frame's damage, reports deaths, shows turns in the scene, and frees the long dead.
// Its first invocation also prepares the next frame.
#extension GL_GOOGLE_include_directive : require
#define THRONG_SIMULATES
#include "throng.glsl"
#include "neighbours.glsl"
#include "rules.glsl"
#include "orders.glsl"
#include "next_frame.glsl"

layout(set = 1, binding = 4) buffer Harms { Harm harms[]; };
layout(set = 1, binding = 5) buffer Kills { uint killCount; layout(offset = 16) uvec2 kills[]; }; // with room for everyone
layout(set = 1, binding = 6) readonly buffer Legs { Leg legs[]; };

// A turn about z, from whole numbers alone.
vec4 facing(ivec2 d) { return d.x < 0 ? vec4(0, 0, ONE - d.x, d.y) : vec4(0, 0, d.y, ONE + d.x); }

void finishLeg(uint slot) {
  uint route = units[slot].ROUTE, tag = legs[route].tag & 0xffff;
  units[slot].STATE &= ~FINISHED;
  if (tag != 0) {
    units[slot].LANE = int(tag);
    return;
  }
  units[slot].ROUTE = ++route;
  units[slot].squad += 1 << 16;
  if (legs[route].axis != 0) units[slot].AXIS = legs[route].axis;
}

void main() {
  if (throngItem() == 0) prepareFrame((awake | events.count) != 0 || events.busy == frameNumber() + 1);
  if (throngItem() >= events.count) return;
  uint slot = events.slots[throngItem()];
  int health = units[slot].HEALTH;
  if (health <= 0) {
    if (frameNumber() == units[slot].diedAt + FREED_AFTER) freeActor(slot);
    return;
  }
  if ((units[slot].STATE & FINISHED) != 0) finishLeg(slot);
  Harm harm = harms[slot];
  if (harm.by != 0) {
    harms[slot] = Harm(0, 0, 0);
    units[slot].HEALTH = health = harm.lethal != 0 ? 0 : max(health - int(harm.damage), 0);
    if (health == 0) {
      units[slot].diedAt = frameNumber();
      uint tag = (units[slot].STATE & (ARRIVED | MARCHING)) != 0 ? legs[units[slot].ROUTE].tag : 0;
      if (tag != 0) events.gaps[tag % GAPS] = frameNumber() + 1;
      kills[atomicAdd(killCount, 1)] = uvec2(slot, ~harm.by);
    }
  }
  turnPrimitive(actorPrimitive(slot, 0), facing(throngUnpack(units[slot].HEADING)));
  turnPrimitive(actorPrimitive(slot, 1), facing(throngUnpack(units[slot].aim)));
}
