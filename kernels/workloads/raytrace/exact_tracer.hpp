#pragma once

// The picture as trace.cuh defines it, worked out in double precision and without the hierarchy, to check it
// by.

#include <vector>

#include "kernels/workloads/raytrace/geometry.hpp"

namespace breakeven::raytrace {

using Exact = Vec<double>;

struct Camera {
  int edge;
  int bounces;
};

class ExactTracer {
 public:
  ExactTracer(const std::vector<Triangle>& triangles, Camera camera);

  /// Red, green and blue, each from 0 to 1.
  [[nodiscard]] Exact colourAt(int column, int row) const;

 private:
  struct Ray {
    Exact origin;
    Exact direction;
  };

  struct Hit {
    double distance = 1e30;
    const Triangle* triangle = nullptr;
  };

  struct Sphere {
    Exact centre;
    double squaredRadius = 0;
  };

  static void intersect(const Ray& ray, const Triangle& triangle, Hit& hit);
  [[nodiscard]] Hit nearestHit(const Ray& ray) const;
  [[nodiscard]] Exact lit(Exact point, Exact normal, Material material) const;

  const std::vector<Triangle>& triangles_;
  Camera camera_;
  /// Each bounds a run of triangles.
  std::vector<Sphere> spheres_;
};

}  // namespace breakeven::raytrace
