// What the battle's kernels share. rules.go and host.go hold the same in Go, and must agree to the bit.
const int SHIFT = 10, ONE = 1 << SHIFT; // fixed point: ONE is a cell's side
const int BLOCK_SHIFT = 14;
const uint FREED_AFTER = 4;

struct Unit { ivec2 position, heading, aim; uint id, faction, type; int health, reload; uint diedAt; };
struct Type { int speed, radius, range, damage, reload, health; };
struct Harm { int damage; uint by; }; // by is the complement of the lowest slot that hit, so none is 0

layout(set = 1, binding = 0) readonly buffer Rules { ivec2 mapSize; int cellShift, widest; Type types[]; };
layout(set = 1, binding = 1) buffer Units { Unit units[]; };

ivec3 cellOf(ivec2 position) { return gridClamp(ivec3(position >> cellShift, 0)); }

ivec2 blockOf(ivec2 position) { return clamp(position, ivec2(0), mapSize * ONE - 1) >> BLOCK_SHIFT; }
int blockIndex(ivec2 block) { return block.y * (blockOf(mapSize * ONE).x + 1) + block.x; }
