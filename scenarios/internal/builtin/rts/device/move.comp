#version 450
// Moves each living unit. It goes by slot and not by cell, so that it, and all that follows the list of moves, goes through memory in order.
#extension GL_GOOGLE_include_directive : require
#extension GL_KHR_memory_scope_semantics : require
#define THRONG_SIMULATES
#include "arena.glsl"

void store(uint slot, Unit u, Unit before) {
  UNIT(slot).position = u.position;
  UNIT(slot).flags = u.flags & ~TURNED;
  UNIT(slot).stillSince = u.stillSince;
  if (u.stuck != before.stuck) UNIT(slot).stuck = u.stuck;
  if (u.detour != before.detour) UNIT(slot).detour = u.detour;
  if (before.steer != 0) UNIT(slot).steer = 0;
  if (u.heading != before.heading) {
    UNIT(slot).heading = u.heading;
    UNIT(slot).aim = u.aim;
  }
  if (u.leg != before.leg) {
    UNIT(slot).waypoint = u.waypoint;
    UNIT(slot).leg = u.leg;
    UNIT(slot).axis = u.axis;
  }
}

void main() {
  if (throngItem() >= items) return;
  uint slot = enter(throngItem());
  Unit before = UNIT(slot), u = before;
  bool isShown = frame == u.stillSince + FREED_AFTER;
  if (u.health > 0) {
    move(slot, u, types[u.type]);
    store(slot, u, before);
    isShown = has(u.flags, TURNED);
    if (showsScene != 0 && u.position != before.position) moveActor(slot, vec3(vec2(u.position) * (1.0 / ONE), 0));
    // A store from each would have them all fight for the word.
    if (isBusy(u, before.position, before.flags) && arenas[arena].busyAt != frame + 1) arenas[arena].busyAt = frame + 1;
  }
  if (showsScene != 0 && isShown) APPEND(shown, slot);
}
