#version 450
// Points each unit at its leg. One with a new order takes the lane in which it stands.
#extension GL_GOOGLE_include_directive : require
#include "throng.glsl"
#include "neighbours.glsl"
#include "rules.glsl"

#include "orders.glsl"

layout(set = 1, binding = 2) readonly buffer Squads { Squad squads[]; };
layout(set = 1, binding = 3) readonly buffer Boxes { uvec4 boxes[]; };
layout(set = 1, binding = 4) readonly buffer Legs { Leg legs[]; };

void main() {
  uint slot = throngItem();
  if (!actorAlive(slot) || units[slot].HEALTH <= 0) return;
  uint index = units[slot].squad & 0xffff, leg = units[slot].squad >> 16 & 0xff;
  Squad squad = squads[index];
  uint first = squad.firstLeg + types[typeOf(units[slot].KIND)].speedAndSize.y * squad.legs;
  if (units[slot].ordered == squad.ordered) {
    units[slot].ROUTE = first + leg;
    return;
  }
  units[slot].ordered = squad.ordered;
  units[slot].squad = index;
  units[slot].ROUTE = first;
  units[slot].STATE = units[slot].STATE & ~(PATIENCE | CALM | MARCHING | ARRIVED | IGNORING | HOLDING) | squad.flags;
  if (squad.legs == 0) return;
  ivec2 centre = ivec2(boxes[index].xy + ~boxes[index].zw) / 2;
  ivec2 axis = direction(throngUnpack(legs[first].goal) * ONE + ONE / 2 - centre);
  units[slot].AXIS = throngPack(axis);
  units[slot].LANE = laneOf(ivec2(units[slot].POSITION) - centre, axis);
}
