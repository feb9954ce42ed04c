#pragma once

#include <memory>
#include <vector>

#include "kernels/contract/plan.hpp"
#include "kernels/workloads/raytrace/geometry.hpp"

namespace breakeven::raytrace {

constexpr Index kMostTriangles = 10'000'000;

struct Scene {
  /// An even number, in the order of the leaves.
  std::vector<Triangle> triangles;
  /// One fewer than there are pairs of triangles.
  std::vector<Node> nodes;
};

/// The triangles that `sceneOf` will have. Throws InputError for a mesh that cannot be used.
Index triangleCount(const Settings& settings);

/// Spheres or the user's mesh, on a floor. The latest scene is kept for the next call.
std::shared_ptr<const Scene> sceneOf(const Settings& settings);

/// The triangles of an OBJ file, scaled to stand on the floor. Throws InputError, naming the cause.
std::vector<Triangle> readMesh(const std::string& file);

/// Sorts the triangles into the leaves of a hierarchy, which it splits by the surface area heuristic.
std::vector<Node> buildHierarchy(std::vector<Triangle>& triangles);

}  // namespace breakeven::raytrace
