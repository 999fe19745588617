#version 450
// Puts the living in the grid, with all that their neighbours need to know. Two small jobs that are due at the same
// point share its dispatch: spreading the blocks' presence, and emptying the list of events.
#extension GL_GOOGLE_include_directive : require
#define THRONG_FILLS_GRID
#include "throng.glsl"
#include "neighbours.glsl"
#include "rules.glsl"

layout(set = 1, binding = 2) readonly buffer Presence { uint presence[]; };
layout(set = 1, binding = 3) writeonly buffer Near { uint near[]; };
layout(set = 1, binding = 4) writeonly buffer Events LIST(events);
layout(set = 1, binding = 5) writeonly buffer Spots { uint spots[]; };

void scatter(uint slot) {
  Course course = courseOf(slot);
  if (course.health <= 0) return;
  Body body = bodyOf(slot);
  bool moving = (body.state & MOVING) != 0;
  ivec2 heading = throngUnpack(course.heading) / 16;
  uint stance = moving ? ON_THE_MOVE : (body.state & (ENGAGED | HOLDING)) != 0 ? FIRM : RESTING;
  uint detail = moving ? heading.x & 0xff | (heading.y & 0xff) << 8 : (body.state & ARRIVED) != 0 ? course.lane : 0;
  uint i = gridIndexOf(slot);
  gridSetItem(i, uvec4(body.position, radiusOf(body.kind) | stance << 14 | detail << 16, slot));
  spots[i] = throngPack(body.position);
}

// Gives a block all that is present within the longest reach of it.
void spread(int block) {
  int row = divide(block, blocks.x);
  ivec2 middle = ivec2(block - row * blocks.x, row), low = max(middle - span, 0), high = min(middle + span, blocks - 1);
  uint seen = 0;
  for (int y = low.y; y <= high.y; y++)
    for (int x = low.x; x <= high.x; x++) seen |= presence[y * blocks.x + x];
  near[block] = seen;
}

void main() {
  uint i = throngItem();
  if (i < actorSlots()) scatter(i);
  if (i < blocks.x * blocks.y) spread(int(i));
  if (i == 0) {
    events.x = 1; // resolve always runs, to prepare the next frame
    events.count = 0;
  }
}
