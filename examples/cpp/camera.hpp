#pragma once
#include <array>
#include <cmath>

using Matrix = std::array<float, 16>; // by columns

inline Matrix operator*(const Matrix &a, const Matrix &b) {
  Matrix product{};
  for (int column = 0; column < 4; column++) {
    for (int row = 0; row < 4; row++) {
      for (int i = 0; i < 4; i++) product[4 * column + row] += a[4 * i + row] * b[4 * column + i];
    }
  }
  return product;
}

// paradeCamera looks down at the origin from the south, with z up. It gives Vulkan's clip space.
inline Matrix paradeCamera(float aspect) {
  constexpr float distance = 90, pitch = 0.9f, fieldOfView = 0.7f, nearest = 1, farthest = 400;
  const float sine = std::sin(pitch), cosine = std::cos(pitch);
  const Matrix view{
      1, 0,       0,        0, // to the eye, x is right, y is down and z is ahead
      0, -sine,   cosine,   0,
      0, -cosine, -sine,    0,
      0, 0,       distance, 1,
  };
  const float zoom = 1 / std::tan(fieldOfView / 2), depth = farthest / (farthest - nearest);
  const Matrix projection{
      zoom / aspect, 0,    0,                0,
      0,             zoom, 0,                0,
      0,             0,    depth,            1,
      0,             0,    -nearest * depth, 0,
  };
  return projection * view;
}
