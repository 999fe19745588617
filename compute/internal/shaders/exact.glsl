// Arithmetic that gives the same bits on every device. Vulkan rounds only sums and products in one way, and lets a driver fuse those unless they are precise.

float exactDot(vec3 a, vec3 b) {
  precise float sum = a.x * b.x + a.y * b.y + a.z * b.z;
  return sum;
}

vec3 exactCross(vec3 a, vec3 b) {
  precise vec3 product = a.yzx * b.zxy - a.zxy * b.yzx;
  return product;
}

// Halving and negating the exponent comes within 4%, and three steps of Newton's method within the last bit or two.
float exactInverseSqrt(float x) {
  const uint ONE_AND_A_HALF_BIASES = 0x5f3759df; // less a little, which centres the error
  const float LARGEST = 3.4e38;
  x = min(x, LARGEST);
  precise float y = uintBitsToFloat(ONE_AND_A_HALF_BIASES - floatBitsToUint(x) / 2);
  for (uint i = 0; i < 3; i++) y += y * (0.5 - 0.5 * (x * y * y));
  return y;
}

float exactLength(vec3 v) {
  float square = exactDot(v, v);
  precise float root = square * exactInverseSqrt(square);
  return root;
}
