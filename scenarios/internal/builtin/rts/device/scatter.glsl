// Puts the living in the grid, with all that their neighbours need to know, and lists those who look for a target or have one.
#define THRONG_FILLS_GRID
#include "arena.glsl"

// Without any of these, a look would change nothing.
bool mayFindAnything(Unit u) {
  heedSurvey(u.position);
  return (layersNear & ~teamLayers(u)) != 0 || has(u.flags, MUST_LOOK | HUNTING) || u.target != NOBODY;
}

void main() {
  if (throngItem() >= items) return;
  uint slot = enter(throngItem());
  Unit u = UNIT(slot);
  if (u.health <= 0) return;
  gridSetItem(gridIndexOf(firstSlot + slot), itemOf(neighbourOf(slot, u)));
  if (looksNow(slot, u) && mayFindAnything(u)) APPEND(seekers, slot);
  if (u.target != NOBODY) APPEND(fighters, slot);
}
