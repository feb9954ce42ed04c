#include "kernels/workloads/raytrace/scene.hpp"

#include <filesystem>
#include <mutex>
#include <numbers>

namespace breakeven::raytrace {
namespace {

struct Sphere {
  Vec3 centre;
  float radius;
  Material material;
};

constexpr auto kSpheres = std::to_array<Sphere>({{{0.1F, 1.2F, -1.2F}, 1.2F, Material::Mirror},
                                                 {{-1.2F, 0.75F, 1.1F}, 0.75F, Material::Glass},
                                                 {{1.45F, 0.7F, 0.8F}, 0.7F, Material::Clay},
                                                 {{-2.1F, 0.6F, -1.6F}, 0.6F, Material::Clay},
                                                 {{0.35F, 0.4F, 2.0F}, 0.4F, Material::Mirror}});

/// It takes 4·bands·(bands − 1) triangles.
void addSphere(std::vector<Triangle>& triangles, const Sphere& sphere, int bands) {
  const auto at = [&](int band, int slice) {
    const float down = std::numbers::pi_v<float> * static_cast<float>(band) / static_cast<float>(bands);
    const float around =
        std::numbers::pi_v<float> * static_cast<float>(slice % (2 * bands)) / static_cast<float>(bands);
    return sphere.centre +
           (Vec3{std::sin(down) * std::cos(around), std::cos(down), std::sin(down) * std::sin(around)} *
            sphere.radius);
  };
  const auto add = [&](Vec3 a, Vec3 b, Vec3 c) { triangles.push_back({a, b - a, c - a, sphere.material}); };
  for (int band = 0; band < bands; ++band) {
    for (int slice = 0; slice < 2 * bands; ++slice) {
      if (band > 0) add(at(band, slice), at(band, slice + 1), at(band + 1, slice));
      if (band + 1 < bands) add(at(band, slice + 1), at(band + 1, slice + 1), at(band + 1, slice));
    }
  }
}

Index wholeLeaves(Index triangles) { return roundUp(std::max<Index>(4, triangles), 2); }

/// Remembers the latest mesh and scene; a mesh is read again when its file changes.
struct Cache {
  std::mutex mutex;
  std::string file;
  std::filesystem::file_time_type written;
  std::vector<Triangle> mesh;
  std::shared_ptr<const Scene> scene;

  Index count(const Settings& settings) {
    const std::string wanted = choice(settings, "mesh");
    std::error_code ignored;
    const auto time = std::filesystem::last_write_time(wanted, ignored);
    if (wanted != file || time != written) {
      mesh = wanted.empty() ? std::vector<Triangle>{} : readMesh(wanted);
      file = wanted;
      written = time;
      scene.reset();
    }
    return file.empty() ? wholeLeaves(number(settings, "triangles")) : wholeLeaves(std::ssize(mesh) + 2);
  }
};

Cache& cache() {
  static Cache latest;
  return latest;
}

}  // namespace

Index triangleCount(const Settings& settings) {
  if (choice(settings, "mesh").empty()) return wholeLeaves(number(settings, "triangles"));
  const std::scoped_lock lock{cache().mutex};
  return cache().count(settings);
}

std::shared_ptr<const Scene> sceneOf(const Settings& settings) {
  const std::scoped_lock lock{cache().mutex};
  const Index count = cache().count(settings);
  if (cache().scene && std::ssize(cache().scene->triangles) == count) return cache().scene;

  std::vector<Triangle> triangles = cache().mesh;
  const auto bands =
      static_cast<int>((1 + std::sqrt(1 + (static_cast<double>(count - 2) / kSpheres.size()))) / 2);
  for (const auto& sphere : kSpheres) {
    if (cache().mesh.empty()) addSphere(triangles, sphere, bands);
  }
  triangles.push_back({{-12, 0, 12}, {24, 0, 0}, {0, 0, -24}, Material::Floor});
  triangles.push_back({{12, 0, -12}, {-24, 0, 0}, {0, 0, 24}, Material::Floor});
  // Halving triangles makes up the exact count, and changes no surface.
  for (std::size_t i = 0; std::ssize(triangles) < count; ++i) {
    Triangle half = triangles[i];
    half.edge1 = triangles[i].edge2 = (half.edge1 + half.edge2) * 0.5F;
    triangles.push_back(half);
  }
  auto nodes = buildHierarchy(triangles);
  return cache().scene = std::make_shared<Scene>(Scene{std::move(triangles), std::move(nodes)});
}

}  // namespace breakeven::raytrace
