#include "png.hpp"

#include <fstream>
#include <stdexcept>
#include <string>

namespace {

std::string bigEndian(uint32_t n) { return {char(n >> 24), char(n >> 16), char(n >> 8), char(n)}; }

std::string littleEndian(uint16_t n) { return {char(n), char(n >> 8)}; }

uint32_t crc32(const std::string &bytes) {
  constexpr uint32_t polynomial = 0xedb88320;
  uint32_t crc = ~0u;
  for (uint8_t byte : bytes) {
    crc ^= byte;
    for (int bit = 0; bit < 8; bit++) crc = crc >> 1 ^ (crc & 1 ? polynomial : 0);
  }
  return ~crc;
}

std::string chunk(const char *type, const std::string &data) { return bigEndian(data.size()) + type + data + bigEndian(crc32(type + data)); }

// zlibStream has a stored block for each row.
std::string zlibStream(const uint8_t *pixels, uint32_t rowBytes, uint32_t height) {
  constexpr uint32_t adlerModulus = 65521;
  constexpr char noFilter = 0;
  std::string stream = "\x78\x01";
  uint32_t sum = 1, sumOfSums = 0;
  for (uint32_t y = 0; y < height; y++) {
    const std::string row = noFilter + std::string(pixels + y * rowBytes, pixels + (y + 1) * rowBytes);
    const char isLast = y == height - 1;
    stream += isLast + littleEndian(row.size()) + littleEndian(~row.size()) + row;
    for (uint8_t byte : row) {
      sum = (sum + byte) % adlerModulus;
      sumOfSums = (sumOfSums + sum) % adlerModulus;
    }
  }
  return stream + bigEndian(sumOfSums << 16 | sum);
}

} // namespace

void writePng(const char *path, const uint8_t *pixels, uint32_t width, uint32_t height) {
  constexpr char bitDepth = 8, rgba = 6;
  const std::string header = bigEndian(width) + bigEndian(height) + std::string{bitDepth, rgba, 0, 0, 0};
  std::ofstream file(path, std::ios::binary);
  file << "\x89PNG\r\n\x1a\n" << chunk("IHDR", header) << chunk("IDAT", zlibStream(pixels, 4 * width, height)) << chunk("IEND", "");
  file.close();
  if (!file) throw std::runtime_error(std::string("cannot write ") + path);
}
