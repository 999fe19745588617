// A neighbour as the grid holds it: its position, its slot, and one word for the rest. That ends in the heading of one
// that is on the move, or else in its tag.
const int RADIUS_BITS = 14, STANCE_AT = 14, STANCE_BITS = 2, HAS_TARGET_AT = 16, DETAIL_AT = 17, HEADING_BITS = 7;

uvec4 itemOf(Neighbour n) {
  uint heading = bitfieldInsert(n.heading.x, n.heading.y, HEADING_BITS, HEADING_BITS);
  uint detail = n.stance == ON_THE_MOVE ? heading : n.tag;
  uint rest = n.radius | n.stance << STANCE_AT | uint(n.hasTarget) << HAS_TARGET_AT | detail << DETAIL_AT;
  return uvec4(n.position, n.slot, rest);
}

Neighbour neighbourAt(uint index) {
  uvec4 item = gridItem(index);
  Neighbour n;
  n.position = ivec2(item.xy);
  n.slot = item.z;
  n.radius = int(bitfieldExtract(item.w, 0, RADIUS_BITS));
  n.stance = bitfieldExtract(item.w, STANCE_AT, STANCE_BITS);
  n.hasTarget = bitfieldExtract(item.w, HAS_TARGET_AT, 1) != 0;
  n.heading = ivec2(bitfieldExtract(int(item.w), DETAIL_AT, HEADING_BITS), bitfieldExtract(int(item.w), DETAIL_AT + HEADING_BITS, HEADING_BITS));
  n.tag = bitfieldExtract(item.w, DETAIL_AT, TAG_BITS);
  return n;
}
