// Moves each living unit. It goes by slot and not by cell, so that it, and all that follows the list of moves, goes through memory in order.
#define THRONG_SIMULATES
#include "arena.glsl"

// Most of a unit stays as it is in most frames.
void store(uint slot, Unit u, Unit before) {
  UNIT(slot).position = u.position;
  if ((u.flags & ~TURNED) != before.flags) UNIT(slot).flags = u.flags & ~TURNED;
  if (u.stillSince != before.stillSince) UNIT(slot).stillSince = u.stillSince;
  if (u.stuck != before.stuck) UNIT(slot).stuck = u.stuck;
  if (u.detour != before.detour) UNIT(slot).detour = u.detour;
  if (u.heading != before.heading) UNIT(slot).heading = u.heading;
  if (u.leg != before.leg) UNIT(slot).leg = u.leg;
}

void main() {
  if (throngItem() >= items) return;
  uint slot = enter(throngItem());
  Unit before = UNIT(slot), u = before;
  bool isShown = frame == u.stillSince + FREED_AFTER;
  if (u.health > 0) {
    heedSurvey(u.position);
    move(slot, u, types[u.type]);
    store(slot, u, before);
    isShown = has(u.flags, TURNED);
    if (ALONE && u.position != before.position) moveActor(slot, vec3(vec2(u.position) * (1.0 / ONE), 0));
    // A store from each would have them all fight for the word.
    if (isBusy(u, before.position, before.flags) && arenas[arena].busyAt != frame + 1) arenas[arena].busyAt = frame + 1;
  }
  if (ALONE && isShown) APPEND(shown, slot);
}
