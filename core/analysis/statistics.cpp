#include "core/analysis/statistics.hpp"

#include <cmath>

namespace breakeven {

double median(std::vector<double> values) { return summarise(std::move(values)).median; }

Timing summarise(std::vector<double> samples) {
  std::ranges::sort(samples);
  const std::size_t count = samples.size();
  // The number of samples below the true median is binomial; this is its normal approximation.
  const auto n = static_cast<double>(count);
  const auto outside = static_cast<std::size_t>(std::max(0.0, (n - 1.96 * std::sqrt(n) - 1) / 2));
  return {.median = (samples[(count - 1) / 2] + samples[count / 2]) / 2,
          .low = samples[outside],
          .high = samples[count - 1 - outside],
          .samples = static_cast<int>(count)};
}

bool isNoisy(const std::vector<double>& samples) {
  constexpr double kVague = 0.10;
  constexpr double kApart = 1.25;
  if (summarise(samples).spread() > kVague) return true;
  if (samples.size() < kSamplesForInterval) return false;

  const auto third = std::ssize(samples) / 3;
  const double drift =
      median({samples.begin(), samples.begin() + third}) / median({samples.end() - third, samples.end()});
  auto sorted = samples;
  std::ranges::sort(sorted);
  const double quartiles = sorted[sorted.size() * 3 / 4] / sorted[sorted.size() / 4];
  return std::max(drift, 1 / drift) > kApart || quartiles > kApart * kApart;
}

}  // namespace breakeven
