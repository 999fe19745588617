// How a kernel searches the scene. Each query has so many invocations, or parts, which share what the index does not hold.
// With an index, each part also tests one node, and a workgroup then searches the nodes that it has reached together.
#include "query.glsl"

// The kernel defines these. It visits each shown primitive in the boxes that a query may reach.
bool mayReach(uint q, Query query, Box box);
void visit(uint q, Query query, uint p, vec4 sphere);

const uint GROUP = 128; // with an index, a workgroup has only one query

shared uint reachedCount, reachedNodes[GROUP], reachedBuckets[GROUP]; // the last has a bit for each of a node's

void visitIfShown(uint q, Query query, uint p) {
  if (p == THRONG_NONE || !isShown(p, query.mask)) return;
  vec4 sphere = sphereOf(p);
  if (throngIsFinite(sphere.xyz) && !throngIsNaN(sphere.w)) visit(q, query, p, sphere);
}

void searchIndex(uint q, Query query, uint node) {
  const uint EVERY_FOURTH = 0x11111111;
  uint lane = gl_LocalInvocationID.x;
  if (lane == 0) reachedCount = 0;
  reachedBuckets[lane] = 0;
  barrier();

  if (node < nodes && mayReach(q, query, boxes[node])) reachedNodes[atomicAdd(reachedCount, 1)] = node;
  barrier();

  for (uint i = lane / FANOUT, child = lane % FANOUT; i < reachedCount; i += GROUP / FANOUT)
    if (mayReach(q, query, boxes[nodes + reachedNodes[i] * FANOUT + child])) atomicOr(reachedBuckets[i], 1u << child);
  barrier();

  // Each quarter of the workgroup takes every fourth bucket, with a lane for each entry.
  for (uint i = 0; i < reachedCount; i++) {
    for (uint children = reachedBuckets[i] & EVERY_FOURTH << lane / BUCKET; children != 0; children &= children - 1) {
      uint bucket = reachedNodes[i] * FANOUT + findLSB(children);
      visitIfShown(q, query, table[bucket * BUCKET + lane % BUCKET] - 1);
    }
  }
}

// Going by the workgroup lets a GPU keep the query in scalar registers.
uint ownQuery() { return first + (has(INDEXED) ? groupIndex() / (parts / GROUP) : throngItem() / parts); }

void search(uint q, Query query) {
  uint part = throngItem() % parts, unindexed = has(INDEXED) ? loose.count : primitiveSlots();
  for (uint i = part; i < unindexed; i += parts) visitIfShown(q, query, has(INDEXED) ? loose.slots[i] : i);
  if (has(INDEXED)) searchIndex(q, query, part);
}
