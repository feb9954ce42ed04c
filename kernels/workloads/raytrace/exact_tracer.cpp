#include "kernels/workloads/raytrace/exact_tracer.hpp"

#include <algorithm>

namespace breakeven::raytrace {
namespace {

constexpr std::size_t kTrianglesASphere = 64;
constexpr double kLift = 1e-3;
constexpr Exact kSun{-0.48, 0.8, 0.36};

Exact paintOf(Material material, Exact point) {
  if (material == Material::Clay) return {0.85, 0.25, 0.08};
  if (material != Material::Floor) return {0.5, 0.6, 0.7};
  const bool dark = std::fmod(std::floor(point.x) + std::floor(point.z), 2) != 0;
  return dark ? Exact{0.2, 0.24, 0.3} : Exact{0.8, 0.8, 0.76};
}

}  // namespace

ExactTracer::ExactTracer(const std::vector<Triangle>& triangles, Camera camera)
    : triangles_{triangles}, camera_{camera} {
  for (std::size_t i = 0; i < triangles.size(); ++i) {
    const Triangle& each = triangles[i];
    if (i % kTrianglesASphere == 0) spheres_.push_back({each.corner.as<double>()});
    Sphere& sphere = spheres_.back();
    for (const Vec3 corner : {each.corner, each.corner + each.edge1, each.corner + each.edge2}) {
      const Exact away = corner.as<double>() - sphere.centre;
      sphere.squaredRadius = std::max(sphere.squaredRadius, (away.dot(away) * 1.01) + 1e-9);
    }
  }
}

/// It meets the triangle's plane, and then looks whether that point lies within the edges.
void ExactTracer::intersect(const Ray& ray, const Triangle& triangle, Hit& hit) {
  const Exact edge1 = triangle.edge1.as<double>();
  const Exact edge2 = triangle.edge2.as<double>();
  const Exact normal = edge1.cross(edge2);
  const Exact fromCorner = ray.origin - triangle.corner.as<double>();
  const double distance = -normal.dot(fromCorner) / normal.dot(ray.direction);
  if (!(distance > 0 && distance < hit.distance)) return;
  const Exact inPlane = fromCorner + (ray.direction * distance);
  const double u = inPlane.cross(edge2).dot(normal);
  const double v = edge1.cross(inPlane).dot(normal);
  if (u >= 0 && v >= 0 && u + v <= normal.dot(normal)) hit = {distance, &triangle};
}

ExactTracer::Hit ExactTracer::nearestHit(const Ray& ray) const {
  Hit hit;
  for (std::size_t run = 0; run < spheres_.size(); ++run) {
    const Exact aside = (spheres_[run].centre - ray.origin).cross(ray.direction);
    if (aside.dot(aside) > spheres_[run].squaredRadius) continue;
    const std::size_t end = std::min((run + 1) * kTrianglesASphere, triangles_.size());
    for (std::size_t i = run * kTrianglesASphere; i < end; ++i) intersect(ray, triangles_[i], hit);
  }
  return hit;
}

Exact ExactTracer::lit(Exact point, Exact normal, Material material) const {
  const bool shaded = camera_.bounces > 0 && nearestHit({point + (normal * kLift), kSun}).triangle != nullptr;
  const double light = shaded ? 0 : std::max(0.0, normal.dot(kSun));
  return paintOf(material, point) * (0.2 + (0.8 * light));
}

Exact ExactTracer::colourAt(int column, int row) const {
  const double right = (((column + 0.5) / camera_.edge) - 0.5) * 0.72;
  const double up = (0.5 - ((row + 0.5) / camera_.edge)) * 0.72;
  Ray ray{{0.13, 4.1, 6.2}, Exact{right, (up * 0.866) - 0.5, (-up * 0.5) - 0.866}.unit()};
  Exact tint{1, 1, 1};
  for (int bounce = 0;; ++bounce) {
    const auto [distance, triangle] = nearestHit(ray);
    if (triangle == nullptr)
      return tint * (Exact{0.75, 0.85, 0.95} - (Exact{0.45, 0.3, 0.05} * std::abs(ray.direction.y)));
    const Exact point = ray.origin + (ray.direction * distance);
    const Exact outwards = triangle->edge1.as<double>().cross(triangle->edge2.as<double>()).unit();
    const bool inside = outwards.dot(ray.direction) > 0;
    const Exact normal = outwards * (inside ? -1 : 1);
    if (triangle->material < Material::Mirror || bounce == camera_.bounces)
      return tint * lit(point, normal, triangle->material);
    const double facing = -normal.dot(ray.direction);
    const double ratio = inside ? 1.5 : 1 / 1.5;
    const double squared = 1 - (ratio * ratio * (1 - (facing * facing)));
    if (triangle->material == Material::Glass && squared > 0) {
      ray = {point - (normal * kLift),
             (ray.direction * ratio) + (normal * ((ratio * facing) - std::sqrt(squared)))};
      tint = tint * Exact{0.88, 0.97, 0.94};
    } else {
      ray = {point + (normal * kLift), ray.direction + (normal * (2 * facing))};
      tint = tint * Exact{0.92, 0.86, 0.7};
    }
  }
}

}  // namespace breakeven::raytrace
