// The arithmetic of vec.go.

int dot2(ivec2 a, ivec2 b) { return a.x * b.x + a.y * b.y; }
int longest(ivec2 v) { return max(abs(v.x), abs(v.y)); }
bool isZero(ivec2 v) { return v == ivec2(0); }
ivec2 left(ivec2 v) { return ivec2(-v.y, v.x); }

// These two are exact, whatever the device's floats are off by. Most have no vector division of whole numbers.
int root(int n) {
  uint r = uint(sqrt(float(n)));
  r -= uint(r * r > uint(n));
  return int(r + uint((r + 1) * (r + 1) <= uint(n)));
}

// The quotient must be small, and n not negative.
int divide(int n, int by) {
  int quotient = int(float(n) / float(by));
  int rest = n - quotient * by;
  return quotient + int(rest >= by) - int(rest < 0);
}

// v * ONE / size, rounded towards zero.
ivec2 normalized(ivec2 v, int size) { return sign(v) * ivec2(divide(abs(v.x) * ONE, size), divide(abs(v.y) * ONE, size)); }

ivec2 direction(ivec2 v) {
  const int MOST_BITS = 14;
  int excess = max(findMSB(longest(v)) + 1 - MOST_BITS, 0);
  v = sign(v) * (abs(v) >> excess);
  return normalized(v, max(root(dot2(v, v)), 1));
}

int along(ivec2 offset, ivec2 way) { return dot2(offset / 16, way) / (ONE / 16); }
ivec2 rotate(ivec2 v, int cosine, int sine) { return (v * cosine + left(v) * sine) / ONE; }
ivec2 middleOf(ivec2 cell) { return cell * ONE + ONE / 2; }

uint pack(ivec2 v) { return throngPack(v); }
ivec2 unpack(uint word) { return throngUnpack(word); }

bool has(uint flags, uint bits) { return (flags & bits) != 0; }
uint with(uint flags, uint bits, bool on) { return on ? flags | bits : flags & ~bits; }
