#pragma once

#include <cmath>

#include "kernels/contract/random.hpp"

namespace breakeven::raytrace {

enum : std::uint8_t { kNodes, kTriangles, kImage };

template <class Real>
struct Vec {
  Real x, y, z;

  template <class Other>
  [[nodiscard]] BREAKEVEN_ANYWHERE Vec<Other> as() const {
    return {Other(x), Other(y), Other(z)};
  }
  BREAKEVEN_ANYWHERE Vec operator+(Vec o) const { return {x + o.x, y + o.y, z + o.z}; }
  BREAKEVEN_ANYWHERE Vec operator-(Vec o) const { return {x - o.x, y - o.y, z - o.z}; }
  BREAKEVEN_ANYWHERE Vec operator*(Vec o) const { return {x * o.x, y * o.y, z * o.z}; }
  BREAKEVEN_ANYWHERE Vec operator*(Real s) const { return {x * s, y * s, z * s}; }
  [[nodiscard]] BREAKEVEN_ANYWHERE Real dot(Vec o) const { return (x * o.x) + (y * o.y) + (z * o.z); }
  [[nodiscard]] BREAKEVEN_ANYWHERE Vec cross(Vec o) const {
    return {(y * o.z) - (z * o.y), (z * o.x) - (x * o.z), (x * o.y) - (y * o.x)};
  }
  [[nodiscard]] BREAKEVEN_ANYWHERE Vec unit() const { return *this * (1 / std::sqrt(dot(*this))); }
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

/// A node holds its children's boxes, so that one visit tests both. A child below 0 is a leaf:
/// `~child` is the first of its two triangles.
struct alignas(16) Node {
  Box boxes[2];
  int children[2];
};

template <class Real>
struct Ray {
  Vec<Real> origin;
  Vec<Real> direction;
};

template <class Real>
struct Hit {
  Real distance = Real(1e30);
  int triangle = -1;
};

/// Möller and Trumbore's test. It moves the hit to this triangle if that is nearer.
template <class Real>
BREAKEVEN_ANYWHERE void intersect(const Ray<Real>& ray, const Triangle* triangles, int index,
                                  Hit<Real>& hit) {
  const Triangle triangle = triangles[index];
  const auto edge1 = triangle.edge1.as<Real>();
  const auto edge2 = triangle.edge2.as<Real>();
  const auto p = ray.direction.cross(edge2);
  const Real inverse = 1 / edge1.dot(p);
  const auto s = ray.origin - triangle.corner.as<Real>();
  const auto q = s.cross(edge1);
  const Real u = s.dot(p) * inverse;
  const Real v = ray.direction.dot(q) * inverse;
  const Real distance = edge2.dot(q) * inverse;
  if (u >= 0 && v >= 0 && u + v <= 1 && distance > 0 && distance < hit.distance) hit = {distance, index};
}

}  // namespace breakeven::raytrace
