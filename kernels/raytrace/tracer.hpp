#pragma once

// The one tracer, for the CPU and the GPU.

#include "kernels/raytrace/geometry.hpp"

namespace breakeven::raytrace {

/// Unless the user sets another. In small blocks, few warps wait for a slow one.
constexpr int kBlockThreads = 64;

constexpr int kDeepestTree = 64;

BREAKEVEN_ANYWHERE inline float lesser(float a, float b) {
#ifdef __CUDA_ARCH__
  return fminf(a, b);
#else
  return a < b ? a : b;
#endif
}

BREAKEVEN_ANYWHERE inline float greater(float a, float b) { return -lesser(-a, -b); }

/// Finds hits by walking the bounding volume hierarchy, and counts the nodes and leaves that it visits.
struct Walker {
  const Node* nodes;
  const Triangle* triangles;
  int visits = 0;

  /// The distance at which a ray enters a box, or infinity.
  BREAKEVEN_ANYWHERE static float entry(const Box& box, Vec3 inverse, Vec3 shift, float limit) {
    const Vec3 a = (box.low * inverse) - shift;
    const Vec3 b = (box.high * inverse) - shift;
    const float in = greater(greater(lesser(a.x, b.x), lesser(a.y, b.y)), greater(lesser(a.z, b.z), 0));
    const float out = lesser(lesser(greater(a.x, b.x), greater(a.y, b.y)), lesser(greater(a.z, b.z), limit));
    return in <= out ? in : INFINITY;
  }

  /// The nearest hit, or with `any` the first one found.
  BREAKEVEN_ANYWHERE Hit<float> operator()(const Ray<float>& ray, bool any) {
    constexpr int kDone = -0x7FFFFFFF;
    const auto invert = [](float value) { return 1 / (std::abs(value) > 1e-12F ? value : 1e-12F); };
    const Vec3 inverse{invert(ray.direction.x), invert(ray.direction.y), invert(ray.direction.z)};
    const Vec3 shift = ray.origin * inverse;
    Hit<float> hit;
    int waiting[kDeepestTree];
    int depth = 0;
    for (int next = 0; next != kDone; next = depth > 0 ? waiting[--depth] : kDone) {
      for (; next >= 0; ++visits) {
        const Node node = nodes[next];
        const float first = entry(node.boxes[0], inverse, shift, hit.distance);
        const float second = entry(node.boxes[1], inverse, shift, hit.distance);
        if (lesser(first, second) == INFINITY) {
          next = depth > 0 ? waiting[--depth] : kDone;
          continue;
        }
        next = second < first ? node.children[1] : node.children[0];
        if (greater(first, second) != INFINITY)
          waiting[depth++] = second < first ? node.children[0] : node.children[1];
      }
      if (next == kDone) break;
      ++visits;
      intersect(ray, triangles, ~next, hit);
      intersect(ray, triangles, ~next + 1, hit);
      if (any && hit.triangle >= 0) break;
    }
    return hit;
  }
};

struct Camera {
  int edge;
  /// At 0, only primary rays. From 1, shadows and this many reflections or refractions.
  int bounces;

  template <class Real>
  [[nodiscard]] BREAKEVEN_ANYWHERE Ray<Real> through(int column, int row) const {
    const Real right = (((column + Real(0.5)) / edge) - Real(0.5)) * Real(0.72);
    const Real up = (Real(0.5) - ((row + Real(0.5)) / edge)) * Real(0.72);
    // It looks down by 30 degrees.
    const Vec<Real> direction{right, (up * Real(0.866)) - Real(0.5), (-up * Real(0.5)) - Real(0.866)};
    return {{Real(0.13), Real(4.1), Real(6.2)}, direction.unit()};
  }
};

template <class Real>
struct Sight {
  Vec<Real> colour;
  bool hit;
};

/// Follows one path of light backwards. `find(ray, any)` gives its hits.
template <class Real, class Finder>
BREAKEVEN_ANYWHERE Sight<Real> follow(Ray<Real> ray, int bounces, const Triangle* triangles, Finder& find) {
  using V = Vec<Real>;
  const V sun = Vec3{-0.48F, 0.8F, 0.36F}.as<Real>();
  const auto lift = Real(1e-3);
  V tint{1, 1, 1};
  for (int bounce = 0;; ++bounce) {
    const Hit<Real> hit = find(ray, false);
    if (hit.triangle < 0)
      return {tint * (Vec3{0.75F, 0.85F, 0.95F}.as<Real>() -
                      (Vec3{0.45F, 0.3F, 0.05F}.as<Real>() * std::abs(ray.direction.y))),
              bounce > 0};

    const Triangle triangle = triangles[hit.triangle];
    const V point = ray.origin + (ray.direction * hit.distance);
    V normal = triangle.edge1.as<Real>().cross(triangle.edge2.as<Real>()).unit();
    const bool inside = normal.dot(ray.direction) > 0;
    if (inside) normal = normal * -1;
    const Real facing = -normal.dot(ray.direction);

    if (triangle.material < Material::Mirror || bounce == bounces) {
      const bool dark =
          (static_cast<int>(std::floor(point.x)) + static_cast<int>(std::floor(point.z))) % 2 != 0;
      const Vec3 floor = dark ? Vec3{0.2F, 0.24F, 0.3F} : Vec3{0.8F, 0.8F, 0.76F};
      const Vec3 paint = triangle.material == Material::Floor  ? floor
                         : triangle.material == Material::Clay ? Vec3{0.85F, 0.25F, 0.08F}
                                                               : Vec3{0.5F, 0.6F, 0.7F};
      Real light = normal.dot(sun) > 0 ? normal.dot(sun) : 0;
      if (bounces > 0 && light > 0 && find(Ray<Real>{point + (normal * lift), sun}, true).triangle >= 0)
        light = 0;
      return {tint * paint.as<Real>() * (Real(0.2) + (Real(0.8) * light)), true};
    }

    const Real ratio = inside ? Real(1.5) : 1 / Real(1.5);
    const Real squared = 1 - (ratio * ratio * (1 - (facing * facing)));
    if (triangle.material == Material::Glass && squared > 0) {
      ray = {point - (normal * lift),
             (ray.direction * ratio) + (normal * ((ratio * facing) - std::sqrt(squared)))};
      tint = tint * Vec3{0.88F, 0.97F, 0.94F}.as<Real>();
    } else {
      ray = {point + (normal * lift), ray.direction + (normal * (2 * facing))};
      tint = tint * Vec3{0.92F, 0.86F, 0.7F}.as<Real>();
    }
  }
}

/// Eight bits each of red, green and blue, then 7 for the work, and the highest for a hit by the primary ray.
struct Pixel {
  static constexpr int kVisitsPerLevel = 3;
  /// One short of all ones, which is poison.
  static constexpr int kMostWork = 126;

  template <class Real>
  BREAKEVEN_ANYWHERE static std::uint32_t of(const Sight<Real>& sight, int visits) {
    const auto level = [](Real value) { return static_cast<std::uint32_t>(255 * std::sqrt(value)); };
    const std::uint32_t work = visits / kVisitsPerLevel < kMostWork ? visits / kVisitsPerLevel : kMostWork;
    return level(sight.colour.x) | (level(sight.colour.y) << 8) | (level(sight.colour.z) << 16) |
           (work << 24) | (sight.hit ? 1U << 31 : 0);
  }
  static int channel(std::uint32_t pixel, int index) { return static_cast<int>(pixel >> (8 * index)) & 0xFF; }
  static int work(std::uint32_t pixel) { return channel(pixel, 3) & 0x7F; }
  static bool hit(std::uint32_t pixel) { return pixel >> 31 != 0; }
};

BREAKEVEN_ANYWHERE inline std::uint32_t trace(const Camera& camera, const Node* nodes,
                                              const Triangle* triangles, int column, int row) {
  Walker walker{nodes, triangles};
  const auto sight = follow(camera.through<float>(column, row), camera.bounces, triangles, walker);
  return Pixel::of(sight, walker.visits);
}

}  // namespace breakeven::raytrace
