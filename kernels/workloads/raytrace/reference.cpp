#include "kernels/workloads/raytrace/reference.hpp"

#include "kernels/harness/workload.hpp"

namespace breakeven::raytrace {

void checkImage(const Scene& scene, const Camera& camera, const std::uint32_t* image, const Team& team) {
  const Index pixels = Index{camera.edge} * camera.edge;
  team.deal(pixels, 1 << 18, [&](Range range) {
    for (Index i = range.first; i < range.end(); ++i) {
      if (Pixel::work(image[i]) > kMostWork) throw WrongResult{fmt::format("pixel {} was never written", i)};
    }
  });

  // A ray that grazes an edge can fall either way in single precision, so 3 samples in 128 may differ.
  // The first and the last pixel look at open sky and floor, and may not.
  const ExactTracer exact{scene.triangles, camera};
  const Index samples = std::min<Index>(pixels, 128);
  std::atomic<Index> allowed = samples / 40;
  team.deal(samples, 4, [&](Range range) {
    for (Index sample = range.first; sample < range.end(); ++sample) {
      Index i = samples == pixels ? sample : randomBits(5, sample) % pixels;
      if (sample == 0) i = 0;
      if (sample == samples - 1) i = pixels - 1;
      const auto [red, green, blue] =
          exact.colourAt(static_cast<int>(i % camera.edge), static_cast<int>(i / camera.edge));
      const std::array lights{red, green, blue};
      for (int channel = 0; channel < 3; ++channel) {
        const int actual = Pixel::channel(image[i], channel);
        const auto expected = static_cast<int>(255 * std::sqrt(lights.at(channel)));
        if (std::abs(actual - expected) <= 2) continue;
        if (i == 0 || i == pixels - 1 || --allowed < 0) reportWrong("a colour of pixel", i, actual, expected);
        break;
      }
    }
  });
}

}  // namespace breakeven::raytrace
