// These cover every workload in the catalogue, on every path that it has.

#include <cstring>

#include <gtest/gtest.h>

#include "kernels/host/catalogue.hpp"
#include "kernels/host/local_bench.hpp"
#include "kernels/host/verification.hpp"

namespace breakeven {
namespace {

struct Case {
  const WorkloadInfo* workload;
  bool gpu;
};

std::vector<Case> allCases() {
  std::vector<Case> cases;
  for (const auto& workload : catalogue()) {
    if (!std::ranges::all_of(workload.routes, onGpu)) cases.push_back({&workload, false});
    cases.push_back({&workload, true});
  }
  return cases;
}

std::string nameOf(const testing::TestParamInfo<Case>& info) {
  std::string name = info.param.workload->id + (info.param.gpu ? "_Gpu" : "_Cpu");
  std::ranges::replace(name, '-', '_');
  return name;
}

class EveryWorkload : public testing::TestWithParam<Case> {
 protected:
  void SetUp() override {
    if (const auto problem = GetParam().gpu ? bench.gpuProblem() : std::nullopt)
      GTEST_SKIP() << "needs a GPU: " << *problem;
    std::erase_if(paths, [](const Path& path) { return onGpu(path.route) != GetParam().gpu; });
  }

  void expectRightEverywhere(LocalBench& on) const {
    for (const auto& path : paths) {
      for (const auto& settings : awkwardSettings(workload, path.route)) {
        const Point point = on.verify(workload, settings, path);
        const bool declined = point.status == Status::Skipped && chosen(settings, "over-budget", "stream");
        const bool cramped = point.status == Status::OutOfMemory && settings.contains("vram-budget") &&
                             number(settings, "vram-budget") > 0;
        EXPECT_TRUE(point.ok() || declined || cramped)
            << id(path) << " at " << describe(workload, settings) << ": " << point.reason;
      }
    }
  }

  const WorkloadInfo& workload = *GetParam().workload;
  std::vector<Path> paths = workload.paths();
  LocalBench bench;
};

TEST_P(EveryWorkload, IsRightAtAwkwardSettings) {
  if (GetParam().gpu) return expectRightEverywhere(bench);
  for (const auto& level : cpuLevels()) {
    SCOPED_TRACE(level.instructions);
    LocalBench atLevel{level};
    expectRightEverywhere(atLevel);
  }
}

template <class T>
void spoil(std::byte* memory, Index index, bool poison) {
  T& value = reinterpret_cast<T*>(memory)[index];
  if (poison) {
    std::memset(&value, kPoison, sizeof value);
  } else if constexpr (std::is_unsigned_v<T>) {
    value ^= 0x10;
  } else {
    // For f64, an error that f32 arithmetic could have made.
    value +=
        std::is_integral_v<T> ? T{1} : (std::abs(value) + 1) * static_cast<T>(sizeof(T) == 8 ? 1e-7 : 0.05);
  }
}

TEST_P(EveryWorkload, RejectsOneCorruptedElement) {
  for (const auto& settings : awkwardSettings(workload, paths.front().route)) {
    if (settings.contains("vram-budget") && number(settings, "vram-budget") > 0) continue;
    for (const double place : {0.0, 0.61, 1.0}) {
      // TF32 is too coarse for an error of 5% in one element to show in its row's checksum.
      const bool poison = place == 0.61 || chosen(settings, "tf32", "on");
      const Point point =
          bench.verify(workload, settings, paths.front(), [&](const Job& job, const Piece& host) {
            const auto& buffers = job.plan.buffers;
            const auto output = std::ranges::find_if(buffers, &Buffer::isChecked);
            const auto index =
                static_cast<Index>(place * static_cast<double>((output->rows * output->columns) - 1));
            const auto spoilers = std::array{spoil<float>, spoil<double>, spoil<std::int32_t>,
                                             spoil<std::uint8_t>, spoil<std::uint32_t>};
            spoilers.at(static_cast<std::size_t>(output->element))(
                host.views.at(static_cast<std::size_t>(output - buffers.begin())).data, index, poison);
          });
      EXPECT_EQ(point.status, Status::WrongResult)
          << describe(workload, settings) << ", at " << place << ": " << point.reason;
    }
  }
}

TEST_P(EveryWorkload, GivesTimesAndPhases) {
  std::vector<Point> points(paths.size());
  std::ranges::transform(paths, points.begin(), [](const Path& path) { return Point{.path = path}; });
  const Steering steering;
  bench.measure(workload, with(workload.defaults(), "size", std::int64_t{64}), points,
                stoppingFor(Effort::Quick, false), steering);
  for (const auto& point : points) {
    SCOPED_TRACE(id(point.path));
    ASSERT_TRUE(point.ok()) << point.reason;
    EXPECT_GT(point.timing.low, 0);
    EXPECT_LE(point.timing.low, point.timing.median);
    EXPECT_LE(point.timing.median, point.timing.high);
    EXPECT_GE(point.timing.samples, 3);
    EXPECT_FALSE(point.kernel.empty());
    EXPECT_EQ(point.phases[Phase::Allocate] > 0, point.path.route == Route::GpuAllocating);
    if (point.path.route == Route::GpuResident && point.path.variant.empty()) {
      EXPECT_EQ(point.phases[Phase::Upload] + point.phases[Phase::Download], 0);
    }
  }
}

INSTANTIATE_TEST_SUITE_P(Catalogue, EveryWorkload, testing::ValuesIn(allCases()), nameOf);

TEST(Catalogue, OffersOnlyRequestsThatItAccepts) {
  for (const auto& workload : catalogue()) {
    EXPECT_EQ(workload.parameters.front().id, "size");
    EXPECT_NO_THROW(workload.check(workload.request())) << workload.id;
    for (const auto& demo : workload.demos)
      EXPECT_NO_THROW(workload.check(workload.request(demo))) << demo.id;
    for (const auto& parameter : workload.parameters) {
      for (const auto& value : parameter.offered)
        EXPECT_EQ(parameter.parse(parameter.text(value)), value) << parameter.id;
    }
  }
}

}  // namespace
}  // namespace breakeven
