// How the seed breaks ties.

uint luck(uint slot) {
  uint word = (slot + seed) * GOLDEN;
  word = (word ^ word >> 15) * GOLDEN;
  return word ^ word >> 16;
}

uint rank(uint slot, uint luck) { return (slot ^ luck) | 1u << 31; }

uint rankedSlot(uint rank, uint luck) { return (rank ^ luck) & ~(1u << 31); }

int sideOf(ivec2 offset, ivec2 way) {
  int side = sign(dot2(offset, left(way)));
  return side != 0 ? side : int(seed & 1) * 2 - 1;
}
