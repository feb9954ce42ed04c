#include "kernels/raytrace/reference.hpp"

#include "kernels/contract/workload.hpp"

namespace breakeven::raytrace {
namespace {

/// Tries every triangle, except for runs of them whose bounding sphere the ray misses.
class Searcher {
 public:
  explicit Searcher(const std::vector<Triangle>& triangles) : triangles_{triangles} {
    for (std::size_t first = 0; first < triangles.size(); first += kRun) {
      auto& [centre, squaredRadius] = spheres_.emplace_back(triangles[first].corner.as<double>(), 0);
      for (std::size_t i = first; i < std::min(first + kRun, triangles.size()); ++i) {
        const Triangle& each = triangles[i];
        for (const Vec3 corner : {each.corner, each.corner + each.edge1, each.corner + each.edge2}) {
          const auto away = corner.as<double>() - centre;
          squaredRadius = std::max(squaredRadius, (away.dot(away) * 1.01) + 1e-9);
        }
      }
    }
  }

  Hit<double> operator()(const Ray<double>& ray, bool /*any*/) const {
    Hit<double> hit;
    for (std::size_t run = 0; run < spheres_.size(); ++run) {
      const auto aside = (spheres_[run].first - ray.origin).cross(ray.direction);
      if (aside.dot(aside) > spheres_[run].second) continue;
      for (std::size_t i = run * kRun; i < std::min((run + 1) * kRun, triangles_.size()); ++i)
        intersect(ray, triangles_.data(), static_cast<int>(i), hit);
    }
    return hit;
  }

 private:
  static constexpr std::size_t kRun = 64;
  const std::vector<Triangle>& triangles_;
  std::vector<std::pair<Vec<double>, double>> spheres_;
};

}  // namespace

void checkImage(const Scene& scene, const Camera& camera, const std::uint32_t* image, const Team& team) {
  const Index pixels = Index{camera.edge} * camera.edge;
  team.deal(pixels, 1 << 18, [&](Range range) {
    for (Index i = range.first; i < range.end(); ++i) {
      if (Pixel::work(image[i]) > Pixel::kMostWork)
        throw WrongResult{fmt::format("pixel {} was never written", i)};
    }
  });

  // A ray that grazes an edge can fall either way in single precision, so 3 samples in 128 may differ.
  // The first and the last pixel look at open sky and floor, and may not.
  const Searcher searcher{scene.triangles};
  const Index samples = std::min<Index>(pixels, 128);
  std::atomic<Index> allowed = samples / 40;
  team.deal(samples, 4, [&](Range range) {
    for (Index sample = range.first; sample < range.end(); ++sample) {
      const Index i = sample == samples - 1              ? pixels - 1
                      : sample == 0 || samples == pixels ? sample
                                                         : randomBits(5, sample) % pixels;
      const auto ray =
          camera.through<double>(static_cast<int>(i % camera.edge), static_cast<int>(i / camera.edge));
      const std::uint32_t expected =
          Pixel::of(follow(ray, camera.bounces, scene.triangles.data(), searcher), 0);
      for (int channel = 0; channel < 3; ++channel) {
        const int actual = Pixel::channel(image[i], channel);
        if (std::abs(actual - Pixel::channel(expected, channel)) <= 2) continue;
        if (i == 0 || i == pixels - 1 || --allowed < 0)
          reportWrong("a colour of pixel", i, actual, Pixel::channel(expected, channel));
        break;
      }
    }
  });
}

}  // namespace breakeven::raytrace
