#version 450
// Lists the seats that some actors' changes bear on: a root's whole group, or a passenger's own seat.
// Each seat is a run of its own, unless the group is so large that this loop would be too long.
#extension GL_GOOGLE_include_directive : require
#include "carry.glsl"

const uint MAX_RUNS = 4096;
const uint MOVES_COUNT_AT = 3, FIRST_MOVE_AT = 5; // the words of ThrongMoves

layout(push_constant) uniform Constants { uint count, stamp, ofMoves; };
layout(binding = THRONG_AT_SEAT_SPAN) readonly buffer SeatSpans { uvec2 seatSpans[]; };
layout(set = 1, binding = 0) buffer Relatives { Relative relatives[]; };
layout(set = 1, binding = 1) buffer Runs { uint x, y, z, count; uvec2 entries[]; } runs;
layout(set = 1, binding = 2) readonly buffer List { uint list[]; };

void main() {
  uint i = item();
  if (i >= (ofMoves != 0 ? list[MOVES_COUNT_AT] : count)) return;
  uint actor = list[ofMoves != 0 ? FIRST_MOVE_AT + 2 * i : i];
  uvec2 span = seatSpans[actor];
  if (span.y == 0) return;
  if (atomicExchange(relatives[actor].stamp, stamp) == stamp) return;

  uint seatsInRun = (span.y + MAX_RUNS - 1) / MAX_RUNS;
  uint entries = (span.y + seatsInRun - 1) / seatsInRun;
  uint at = atomicAdd(runs.count, entries), run = 0;
  do runs.entries[at + run] = span.x + uvec2(run * seatsInRun, min((run + 1) * seatsInRun, span.y));
  while (++run < entries);
  if (!startsGroup(at, entries)) return;
  uvec2 groups = groupsFor(at + entries);
  atomicMax(runs.x, groups.x);
  atomicMax(runs.y, groups.y);
}
