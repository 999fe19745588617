// Where a unit's order takes it.
#include "orders.glsl"

layout(set = 1, binding = 5) readonly buffer Legs { uvec4 legs[]; }; // as vectors, which take one access
layout(set = 1, binding = 6) readonly buffer Fields { uint ways[]; };

const uint STRAIGHT = 9;
const int MAX_PULL = 370, IN_LANE = 658 * ONE;

struct March { ivec2 want; uint tag; bool reached, lost, close, outside; };

// The steps of package terrain, as two bits for each.
ivec2 stepOf(uint way) { return ivec2(uvec2(0x8246, 0x0a19) >> 2 * (way - 1) & 3) - 1; }

March march(uint slot, ivec2 at, int radius, int speed, int lane, uint state) {
  uvec2 routeAndAxis = units[slot].way;
  uvec4 words = legs[routeAndAxis.x];
  Leg leg = Leg(words.x, int(words.y), words.z, words.w);
  ivec2 goal = throngUnpack(leg.goal), cell = clamp(at >> SHIFT, ivec2(0), mapSize - 1), towards = sign(goal - cell);
  int index = cell.y * mapSize.x + cell.x;
  uint way = leg.field < 0 || cell == goal ? STRAIGHT : ways[leg.field + (index >> 3)] >> (index & 7) * 4 & 15;
  ivec2 to = goal * ONE + ONE / 2 - at, direct = direction(to), next = way == STRAIGHT ? towards : stepOf(way), axis = throngUnpack(routeAndAxis.y);
  int away = dot2(to / 16, direct) / ONE;
  bool clear = next == towards;

  March m = March(direct, leg.tag & 0xffff, false, way == 0, clear && away <= (2 * widest + ONE) / 16, away > 8 * int(leg.tag >> 16));
  m.reached = clear && away <= (m.tag != 0 ? (speed >> SHIFT) / 16 + 4 : abs(lane) * 11 / 8 + (ONE + radius) / 16);
  bool byCells = !clear || (state & NEAR_WALL) != 0;
  ivec2 inLane = axis + left(axis) * clamp(2 * (lane + laneOf(to, axis)), -MAX_PULL, MAX_PULL) / ONE;
  ivec2 along = direction(byCells ? (cell + next) * ONE + ONE / 2 - at : inLane);
  if (byCells || dot2(along, direct) >= IN_LANE && 5 * dot2(along, next) > (next.x * next.y != 0 ? 3 : 2) * ONE && !m.close && away > 16 * int(leg.tag >> 16)) m.want = along;
  if (m.outside && (state & SKIRTING) != 0) m.want = lane < 0 ? -left(direct) : left(direct);
  return m;
}
