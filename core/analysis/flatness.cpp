#include "core/analysis/flatness.hpp"

#include <vector>

#include "core/analysis/duel.hpp"
#include "core/analysis/statistics.hpp"

namespace breakeven {
namespace {

constexpr double kLongOnCpu = 0.1;
constexpr double kMicroseconds = 1e-3;
/// A curve is flat if it grows by less than the first factor while the CPU's grows by the second, or more.
constexpr double kFlatGrowth = 3;
constexpr double kCpuGrowth = 10;

/// The curve's times, each with the CPU's at its size.
std::vector<Flatness> besideCpu(const Run& run, const Path& path) {
  const auto cpus = baselineCurves(run, {.challenger = path});
  std::vector<Flatness> pairs;
  for (const CurvePoint& each : curveOf(run, path)) {
    double slowest = 0;
    for (const Curve& cpu : cpus) slowest = std::max(slowest, medianAt(cpu, each.size).value_or(0));
    if (slowest > 0) pairs.push_back({path, each.size, each.timing.median, slowest});
  }
  return pairs;
}

}  // namespace

std::optional<Flatness> flatnessOf(const Run& run, const Path& path) {
  if (run.request.abilities().verifies || !run.timedWork.empty() || !onGpu(path.route)) return std::nullopt;
  const auto pairs = besideCpu(run, path);
  if (pairs.empty()) return std::nullopt;
  const Flatness& largest = pairs.back();
  if (largest.cpuSeconds < kLongOnCpu || largest.seconds >= kMicroseconds) return std::nullopt;
  std::vector<double> forLessWork;
  for (const Flatness& each : pairs) {
    if (each.cpuSeconds * kCpuGrowth <= largest.cpuSeconds) forLessWork.push_back(each.seconds);
  }
  if (forLessWork.empty() || largest.seconds >= kFlatGrowth * median(forLessWork)) return std::nullopt;
  return largest;
}

}  // namespace breakeven
