#pragma once
#include <cstdint>

// writePng writes RGBA pixels, uncompressed, so that the example needs no other library.
void writePng(const char *path, const uint8_t *pixels, uint32_t width, uint32_t height);
