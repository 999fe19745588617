#version 450
// Has each state say whether its actor lives. In a frame those are the primitives' states, and a newborn's are new and must be derived.
#extension GL_GOOGLE_include_directive : require
#include "lives.glsl"

layout(push_constant) uniform Constants { uint perActor, inFrame; };
layout(set = 1, binding = 0) buffer States { uint states[]; };

void main() {
  uint slot = throngItem(), actor = slot / perActor;
  if (actor >= actorSlots()) return;
  uint state = states[slot];
  ThrongFates fates = throngFates[actor / 32];
  bool actorLives = (fates.alive & throngBitOf(actor)) != 0, isNewborn = (fates.newborn & throngBitOf(actor)) != 0;
  if (!actorLives && (state & THRONG_ALIVE) != 0) states[slot] = state & ~THRONG_ALIVE;
  if (inFrame == 0 || !isNewborn) return;
  states[slot] = refilled(state);
  throngMark(slot);
}
