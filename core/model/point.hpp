#pragma once

#include <optional>

#include "core/model/path.hpp"
#include "core/model/settings.hpp"
#include "core/model/timeline.hpp"

namespace breakeven {

enum class Status : std::uint8_t { Ok, Skipped, OutOfMemory, WrongResult, Failed, Cancelled };
constexpr auto idsOf(Status /*unused*/) {
  return std::to_array<std::string_view>(
      {"ok", "skipped", "out-of-memory", "wrong-result", "failed", "cancelled"});
}

enum class Origin : std::uint8_t { Measured, Recorded, Modelled, Imported };
constexpr auto idsOf(Origin /*unused*/) {
  return std::to_array<std::string_view>({"measured", "recorded", "modelled", "imported"});
}

enum class Phase : std::uint8_t { Allocate, Upload, Launch, Compute, Download, Free };
constexpr auto idsOf(Phase /*unused*/) {
  return std::to_array<std::string_view>({"allocate", "upload", "launch", "compute", "download", "free"});
}

inline std::string_view label(Phase phase) { return phase == Phase::Launch ? "launch and wait" : id(phase); }

/// Seconds per phase. Launch is derived: it is what the others leave of the total.
struct Phases {
  std::array<double, allOf<Phase>().size()> seconds{};
  /// The phases ran side by side, so each figure is a lane's busy time and they do not add up.
  bool overlapped = false;

  double& operator[](Phase phase) { return seconds.at(static_cast<std::size_t>(phase)); }
  double operator[](Phase phase) const { return seconds.at(static_cast<std::size_t>(phase)); }
  bool operator==(const Phases&) const = default;
};

/// Seconds per call: the median and its 95% confidence interval.
struct Timing {
  double median = 0;
  double low = 0;
  double high = 0;
  int samples = 0;

  /// Half the interval's width, as a share of the median.
  [[nodiscard]] double spread() const { return (high - low) / (2 * median); }
  bool operator==(const Timing&) const = default;
};

/// What one call has to do, counted from the workload's definition.
struct Work {
  double operations = 0;
  /// The fewest bytes that must pass through memory.
  double traffic = 0;
  /// The bytes of all buffers.
  double footprint = 0;

  /// What an operation is.
  std::string unit = "FLOP";
  /// Roughly how many FLOPs' time an operation takes. It sizes up calls, and is never shown.
  double weight = 1;

  /// A single measure for comparing sizes of one workload.
  [[nodiscard]] double amount() const { return (operations * weight) + traffic; }
  bool operator==(const Work&) const = default;
};

/// One path at one setting. All but `ok` points carry a reason and no time.
struct Point {
  Path path;
  /// Every parameter that affects the path, the swept one included.
  Settings settings;
  std::string machine;
  Origin origin = Origin::Measured;
  Status status = Status::Ok;
  std::string reason;

  Timing timing;
  Phases phases;
  Work work;
  /// What ran, such as "cuBLAS" or "Eigen, AVX2, 8 threads".
  std::string kernel;
  /// The VRAM that the data was allowed, or 0 without a budget.
  double vramLimit = 0;
  /// The bytes that lived outside VRAM, spilled or streamed.
  double overflow = 0;
  bool noisy = false;
  bool throttled = false;
  /// Empty unless it was asked for.
  Timeline timeline;

  [[nodiscard]] bool ok() const { return status == Status::Ok; }
  [[nodiscard]] bool marked() const { return noisy || throttled; }
  [[nodiscard]] bool faulty() const { return status == Status::WrongResult || status == Status::Failed; }
  bool operator==(const Point&) const = default;
};

}  // namespace breakeven
