// Reads and steers the units of the scenario rts, from a pass over actors that binds the buffer `unit`.
// That is its first buffer, unless it defines THRONG_UNIT_BINDING first. Names that start with
// "throng" or "Throng" may change between releases.
#ifndef THRONG_BATTLE_GLSL
#define THRONG_BATTLE_GLSL

// By this stamp, Throng refuses a pass that was compiled against another release's copy of this file.
// Begin generated stamp
#ifdef GL_COMPUTE_SHADER
layout(local_size_z_id = 48570) in;
#endif
// End generated stamp

#ifndef THRONG_UNIT_BINDING
#define THRONG_UNIT_BINDING 0
#endif

// Lengths are in 1,024ths of a cell. A direction is two halves of a word, with a length of 1,024.
// Begin generated unit
struct ThrongUnit {
  ivec2 position;
  int health;
  uint flags;
  uint id;
  uint type;
  uint faction;
  uint layer;
  int radius;
  uint heading;
  uint aim;
  uint group;
  uint ordered;
  uint firstLeg;
  uint leg;
  uint axis;
  int lane;
  uint target;
  int closest;
  uint readyAt;
  uint reloadCarry;
  int stuck;
  int detour;
  uint stillSince;
};
const uint THRONG_STEERED = 2048u;
const uint THRONG_HALTED = 4096u;
const uint THRONG_TURNED = 8192u;
// End generated unit
layout(std430, set = 1, binding = THRONG_UNIT_BINDING) buffer ThrongUnits { ThrongUnit throngUnits[]; };

uint throngPack(ivec2 v) { return uint(v.x) & 0xffffu | uint(v.y) << 16; }
ivec2 throngUnpack(uint word) { return ivec2(int(word << 16) >> 16, int(word) >> 16); }

// A type and a faction are places in the file's lists, from 0. A unit that has just died has no health.
uint unitType(uint id) { return throngUnits[id].type; }
uint unitFaction(uint id) { return throngUnits[id].faction; }
int unitHealth(uint id) { return throngUnits[id].health; }
uint unitID(uint id) { return throngUnits[id].id; } // as in the logs

// For the next frame, the unit goes this way at its own speed, whatever its order; or stands, for no
// direction. It still fires, and keeps out of walls and other units.
void steerUnit(uint id, vec2 direction) {
  float size = length(direction);
  uint bits = floatBitsToUint(size); // which put NaN out of range, whatever a driver assumes of floats
  bool hasDirection = bits > floatBitsToUint(1e-18) && bits < floatBitsToUint(1e18);
  if (hasDirection) throngUnits[id].heading = throngPack(ivec2(direction / size * 1024));
  uint flags = throngUnits[id].flags & ~(THRONG_STEERED | THRONG_HALTED);
  throngUnits[id].flags = flags | (hasDirection ? THRONG_STEERED | THRONG_TURNED : THRONG_HALTED);
}

#endif
