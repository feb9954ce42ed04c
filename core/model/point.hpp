#pragma once

#include <numeric>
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

/// cuBLAS's part in a call. It is missing where the kernel wanted it and had to do without.
enum class BlasUse : std::uint8_t { Unused, Used, Tf32, Missing };
constexpr auto idsOf(BlasUse /*unused*/) {
  return std::to_array<std::string_view>({"unused", "used", "tf32", "missing"});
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
  /// The sum of the phases, or the busiest lane.
  [[nodiscard]] double length() const {
    return overlapped ? std::ranges::max(seconds) : std::reduce(seconds.begin(), seconds.end());
  }
  [[nodiscard]] double copies() const {
    const double upload = (*this)[Phase::Upload];
    const double download = (*this)[Phase::Download];
    return overlapped ? std::max(upload, download) : upload + download;
  }
  [[nodiscard]] double allocation() const { return (*this)[Phase::Allocate] + (*this)[Phase::Free]; }
  bool operator==(const Phases&) const = default;
};

/// Seconds per call: the median and its 95% confidence interval. A modelled or interpolated time has no
/// samples, and its interval is its doubt.
struct Timing {
  double median = 0;
  double low = 0;
  double high = 0;
  int samples = 0;

  /// Half the interval's width, as a share of the median.
  [[nodiscard]] double spread() const { return (high - low) / (2 * median); }
  bool operator==(const Timing&) const = default;
};

/// One burst of samples. A point's rounds lie apart in time.
struct Round {
  /// When it ended, in seconds since measuring began.
  double at = 0;
  double median = 0;
  int samples = 0;
  /// How many cores' worth of time the system gave to others while ours were waiting.
  double lostCores = 0;
  /// The seconds of a fixed loop on all cores, which shows their pace.
  double reference = 0;
  /// One of those two shows that it was disturbed.
  bool busy = false;

  bool operator==(const Round&) const = default;
};

/// With this many calm rounds, a point's interval allows for the machine's moods.
constexpr int kFirmRounds = 3;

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
  /// Its operations are in double precision.
  bool f64 = false;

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
  /// Empty for a time that Breakeven did not sample, and in older runs.
  std::vector<Round> rounds;
  Phases phases;
  Work work;
  /// What ran, such as "cuBLAS" or "Eigen, AVX2, 8 threads".
  std::string kernel;
  BlasUse blas = BlasUse::Unused;
  /// The typical error of its results, as a share of their typical size; 0 unless the workload measures it.
  double error = 0;
  /// The VRAM that the data was allowed, or 0 without a budget.
  double vramLimit = 0;
  /// The bytes that lived outside VRAM, spilled or streamed.
  double overflow = 0;
  /// It was the driver that moved them there, and not Breakeven.
  bool evicted = false;
  bool noisy = false;
  bool throttled = false;
  /// The GPU stayed at its idle clocks.
  bool idleClocks = false;
  /// Its time lies between those of two other sizes, and was not taken itself.
  bool interpolated = false;
  /// Its time is that of a whole program, from its start to its end.
  bool wholeProcess = false;
  /// Empty unless it was asked for.
  Timeline timeline;

  [[nodiscard]] bool ok() const { return status == Status::Ok; }
  [[nodiscard]] int calmRounds() const {
    return static_cast<int>(std::ranges::count(rounds, false, &Round::busy));
  }
  [[nodiscard]] bool firm() const { return calmRounds() >= kFirmRounds; }
  /// The machine was busy in each of its rounds.
  [[nodiscard]] bool busy() const { return !rounds.empty() && calmRounds() == 0; }
  [[nodiscard]] bool marked() const { return noisy || throttled || idleClocks || busy(); }
  [[nodiscard]] bool faulty() const { return status == Status::WrongResult || status == Status::Failed; }
  /// A fault that a file only tells of is no fault of this run.
  [[nodiscard]] bool failedHere() const { return faulty() && origin != Origin::Imported; }
  [[nodiscard]] bool streamed() const { return overflow > 0 && phases.overlapped; }
  /// Of a point with an overflow: the VRAM that its data outgrew.
  [[nodiscard]] double vramOutgrown() const { return evicted ? work.footprint - overflow : vramLimit; }
  /// What its phases are shares of. They come from calls of their own, which may have been slower.
  [[nodiscard]] double wholeOfPhases() const { return std::max(timing.median, phases.length()); }
  bool operator==(const Point&) const = default;
};

/// Whether a call does all that another does and more, so that it cannot truly be faster.
inline bool doesMore(const Point& point, const Point& other) {
  return doesMore(point.path, other.path) && !point.streamed() && !other.streamed();
}

}  // namespace breakeven
