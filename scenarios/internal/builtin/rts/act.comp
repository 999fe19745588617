#version 450
// Moves each living unit. It sees the others only through the grid, as they were. It goes by slot and not by cell,
// so that it, and all that follows the list of moves, goes through memory in order.
#extension GL_GOOGLE_include_directive : require
#define THRONG_SIMULATES
#include "throng.glsl"
#include "neighbours.glsl"
#include "rules.glsl"

layout(set = 1, binding = 2) readonly buffer Near { uint near[]; };
layout(set = 1, binding = 3) readonly buffer Harms { Harm harms[]; };
layout(set = 1, binding = 4) buffer Events LIST(events);
layout(set = 1, binding = 9) writeonly buffer Fighters LIST(fighters);

#include "march.glsl"
#include "crowd.glsl"

// The fraction of a step is made up over the frames.
ivec2 stride(ivec2 velocity, int speed, uint frame) {
  return sign(velocity) * (min(abs(velocity), ONE) * speed + int(frame * 0x9e3779b9u >> 12) >> 2 * SHIFT);
}

// Returns whether it has anything for resolve to do.
bool act(uint slot, Course course, uint frame, bool knownBusy) {
  Body body = bodyOf(slot);
  uint before = body.state, state = before & ~(AIMED | MOVING | SKIRTING), layer = layerOf(body.kind);
  ivec2 speedAndSize = types[typeOf(body.kind)].speedAndSize;
  int radius = radiusOf(body.kind), speed = speedAndSize.x;
  bool flies = (layer & 1) != 0, turned = (before & AIMED) != 0;
  int inset = flies ? 0 : (2 * radius - 1 >> SHIFT) * (ONE / 2);
  ivec2 position = body.position, heading = throngUnpack(course.heading), at = position - inset;

  if ((state & ARRIVED) != 0 && events.gaps[uint(course.lane) % GAPS] == frame) {
    state ^= ARRIVED | MARCHING;
    units[slot].LANE = course.lane = -int(slot & 1);
  }

  March m = March(ivec2(0), 0, false, false, false, false);
  if (course.steer != 0) {
    units[slot].STEER = 0;
    m.want = throngUnpack(course.steer ^ THRONG_STEERED);
  } else if ((state & (MARCHING | ENGAGED)) == MARCHING) {
    m = march(slot, at, radius, speed, course.lane, before);
  }
  if (speed == 0) state = state & ~MARCHING | HOLDING;
  if (speed == 0 || m.lost) m.want = ivec2(0);
  bool moves = m.want != ivec2(0);
  if (moves && dot2(heading, m.want) < 1018 * ONE) {
    units[slot].HEADING = int(throngPack(m.want));
    if ((state & ENGAGED) == 0) units[slot].aim = throngPack(m.want);
    turned = true;
  }

  uint seen = near[blockOf(position)];
  bool pinned = !moves && ((state & HOLDING) != 0 || (state & CALM) == CALM && ((state & ENGAGED) != 0 || (seen & ANY_MOVING) == 0));
  Crowd c = feel(slot, position, radius, ((before & MOVING) != 0 ? heading : m.want) / 16, layer, pinned ? 0 : seen & GROUND_LAYERS << (layer & 1), m.want, m.tag, before);
  ivec2 velocity = dot2(m.want + c.slide, m.want) < 0 ? ivec2(0) : (m.want + c.slide) * (ONE - c.second) / ONE;
  ivec2 step = clamp(stride(velocity, speed, frame) + c.push, 1 - ONE, ONE - 1);
  if (flies) {
    at = clamp(at + step, ivec2(0), mapSize * ONE - 1);
  } else if (step != ivec2(0)) {
    int halfSide = min(radius - inset, ONE / 2 - 1), first = speedAndSize.y * cornerWords;
    slideTo(at, at + ivec2(step.x, 0), halfSide, first);
    state = slideTo(at, at + ivec2(0, step.y), halfSide, first) ? state | NEAR_WALL : state & ~NEAR_WALL;
  }

  if (moves || c.disturbed) state = state & ~CALM | (moves ? MOVING : 0);
  else if ((state & CALM) != CALM) state += CALM_STEP;
  uint patience = state & PATIENCE;
  if (c.joined && m.outside) {
    state |= SKIRTING;
    patience += (state & NEAR_WALL) != 0 ? 4 : 1;
  } else if (c.joined || m.close) {
    patience += dot2(velocity, m.want) < ONE * ONE / 4 ? 32 : 1;
  }
  bool finished = m.reached || m.lost || patience > PATIENCE;
  state = state & ~PATIENCE | (finished ? FINISHED : patience);
  if (finished && m.tag != 0) state = state & ~(MARCHING | MOVING) | (m.lost ? 0 : ARRIVED);

  if (state != before) units[slot].STATE = state;
  if (at + inset != position) {
    units[slot].POSITION = at + inset;
    moveActor(slot, vec3(vec2(at + inset) * (1.0 / ONE), 0));
  }
  if (!knownBusy && (state != before || (state & (MARCHING | ENGAGED)) != 0)) events.busy = frame + 1;
  return turned || finished || harms[slot].by != 0;
}

void main() {
  uint slot = throngItem(), frame = frameNumber();
  bool knownBusy = events.busy == frame + 1; // a store from each would have them all fight for the word
  if (slot == 0) fighters.x = fighters.count = 0; // for the next frame
  if (slot >= actorSlots()) return;
  Course course = courseOf(slot);
  if (course.health > 0 ? act(slot, course, frame, knownBusy) : frame - units[slot].diedAt <= FREED_AFTER) APPEND(events, slot);
}
