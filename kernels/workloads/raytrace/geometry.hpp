#pragma once

#include <cmath>
#include <cstdint>

namespace breakeven::raytrace {

enum : std::uint8_t { kNodes, kTriangles, kImage };

template <class Real>
struct Vec {
  Real x, y, z;

  template <class Other>
  [[nodiscard]] Vec<Other> as() const {
    return {Other(x), Other(y), Other(z)};
  }
  Vec operator+(Vec o) const { return {x + o.x, y + o.y, z + o.z}; }
  Vec operator-(Vec o) const { return {x - o.x, y - o.y, z - o.z}; }
  Vec operator*(Vec o) const { return {x * o.x, y * o.y, z * o.z}; }
  Vec operator*(Real s) const { return {x * s, y * s, z * s}; }
  [[nodiscard]] Real dot(Vec o) const { return (x * o.x) + (y * o.y) + (z * o.z); }
  [[nodiscard]] Vec cross(Vec o) const {
    return {(y * o.z) - (z * o.y), (z * o.x) - (x * o.z), (x * o.y) - (y * o.x)};
  }
  [[nodiscard]] Vec unit() const { return *this * (1 / std::sqrt(dot(*this))); }
};

using Vec3 = Vec<float>;

enum class Material : std::uint8_t { Floor, Clay, Mirror, Glass };

struct alignas(16) Triangle {
  Vec3 corner;
  Vec3 edge1;
  Vec3 edge2;
  Material material;
};

struct Box {
  Vec3 low;
  Vec3 high;
};

/// In memory, this is the Fork of walk.cuh, and a Triangle is its Facet.
struct alignas(16) Node {
  Box boxes[2];
  int children[2];
};

/// The threads of a block, unless the user sets another number. In small blocks, few warps wait for a slow
/// one.
constexpr int kBlockThreads = 64;

#include "kernels/workloads/raytrace/constants.h"

/// The parts of a pixel.
struct Pixel {
  static int channel(std::uint32_t pixel, int index) { return static_cast<int>(pixel >> (8 * index)) & 0xFF; }
  static int work(std::uint32_t pixel) { return channel(pixel, 3) & 0x7F; }
  static bool hit(std::uint32_t pixel) { return pixel >> 31 != 0; }
};

}  // namespace breakeven::raytrace
