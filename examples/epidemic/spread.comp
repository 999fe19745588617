#version 450
// Each person takes a random step, and catches the illness from anyone near who has it.
#extension GL_GOOGLE_include_directive : require
#define THRONG_SIMULATES
#include "throng.glsl"
#include "neighbours.glsl"

const uint FIRST_CASES = 5;
const uint ILL = 0, WELL = 1, IMMUNE = 2; // red, blue and green in pictures

layout(push_constant) uniform Constants { float radius; uint illness; float halfSide; };
layout(set = 1, binding = 0) buffer IllFrom { uint illFrom[]; }; // the frame after it was caught; 0 for never
layout(set = 1, binding = 1) writeonly buffer Health { uint health[]; };
layout(set = 1, binding = 2) buffer Caught { uint count; layout(offset = 16) uint caught[]; };

// One who catches it in this frame is not yet ill, so the order of threads decides nothing.
bool isIll(uint id) { return illFrom[id] != 0 && frameNumber() - illFrom[id] < illness; }

uint hash(uint n) {
  n = (n ^ n >> 16) * 0x45d9f3bu;
  n = (n ^ n >> 16) * 0x45d9f3bu;
  return n ^ n >> 16;
}

void main() {
  uint id;
  if (!nextSlot(id)) return;
  if (illFrom[id] == 0) {
    bool exposed = id < FIRST_CASES;
    Neighbours n = neighboursWithin(actorPosition(id), radius);
    while (!exposed && nextNeighbour(n)) exposed = isIll(n.id);
    if (exposed) {
      illFrom[id] = frameNumber() + 1;
      caught[atomicAdd(count, 1)] = id;
    }
  }
  health[id] = illFrom[id] == 0 ? WELL : frameNumber() + 1 - illFrom[id] < illness ? ILL : IMMUNE;

  vec3 step = vec3(unpackSnorm2x16(hash(id + hash(frameNumber()))), 0);
  moveActor(id, clamp(actorPosition(id) + step, -halfSide, halfSide));
}
