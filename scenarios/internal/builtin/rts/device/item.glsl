// A neighbour as the grid holds it, in four words:
//   the low halves of its position, which alone say whether it can be near
//   its slot
//   the high bytes of its position, and its radius
//   its layer, its stance, whether it has a target, and then its heading if it is on the move, or else its tag
const int STANCE_AT = 8, HAS_TARGET_AT = 10, DETAIL_AT = 16;

uvec4 itemOf(Neighbour n) {
  uvec2 high = n.position >> 16;
  uint detail = n.stance == ON_THE_MOVE ? n.heading.x & 0xff | n.heading.y << 8 : n.tag;
  uint state = n.layer | n.stance << STANCE_AT | uint(n.hasTarget) << HAS_TARGET_AT | detail << DETAIL_AT;
  return uvec4(pack(n.position), n.slot, high.x | high.y << 8 | n.radius << 16, state);
}

uint lowHalvesAt(uint index) { return gridWord(index, 0); }

Neighbour neighbourAt(uint index) {
  uvec4 item = gridItem(index);
  uvec2 high = uvec2(item.z, item.z >> 8) & 0xff;
  Neighbour n;
  n.position = ivec2(high << 16 | uvec2(item.x, item.x >> 16) & 0xffff);
  n.slot = item.y;
  n.radius = int(item.z >> 16);
  n.layer = item.w & 0xff;
  n.stance = item.w >> STANCE_AT & 3;
  n.hasTarget = (item.w >> HAS_TARGET_AT & 1) != 0;
  n.heading = ivec2(item.w << 8, item.w) >> 24;
  n.tag = item.w >> DETAIL_AT;
  return n;
}
