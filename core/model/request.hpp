#pragma once

#include <optional>
#include <vector>

#include "core/model/path.hpp"
#include "core/model/settings.hpp"

namespace breakeven {

enum class Effort : std::uint8_t { Quick, Thorough };
constexpr auto idsOf(Effort /*unused*/) { return std::to_array<std::string_view>({"quick", "thorough"}); }

/// The values of the swept parameter: a range that the sweep fills in, or exactly the listed ones.
struct Sizes {
  std::int64_t first = 1;
  std::int64_t last = 1;
  std::vector<std::int64_t> listed;

  [[nodiscard]] bool contains(std::int64_t size) const;
  bool operator==(const Sizes&) const = default;
};

constexpr std::size_t kMostListedSizes = 2000;

/// Reads "A..B" or "A,B,C".
Sizes parseSizes(std::string_view text);

/// Asks where the challenger beats the baseline. Without a baseline, it meets the faster CPU path.
struct Comparison {
  std::optional<Path> baseline;
  Path challenger;

  bool operator==(const Comparison&) const = default;
};

/// Values of `Request::gpu`, beside the id of a recording.
constexpr std::string_view kGpuAuto = "auto";
constexpr std::string_view kGpuLive = "live";
constexpr std::string_view kGpuNone = "none";

struct Request {
  std::string workload;
  std::string swept = "size";
  Sizes sizes;
  std::vector<Path> paths;
  Settings settings;
  /// Replaces the workload's own comparisons.
  std::optional<Comparison> compare;
  Effort effort = Effort::Quick;
  std::string gpu{kGpuAuto};
  /// Takes the CPU paths from the GPU's recording too.
  bool recordedCpu = false;
  /// A size that jumps the queue.
  std::optional<std::int64_t> focus;
  /// Forgets the points known from earlier requests.
  bool fresh = false;
  /// Also asks for the processors' roofs, which take a second or two to measure.
  bool roofs = false;
  /// Also asks for pictures of the output, if the workload has any.
  bool pictures = false;

  [[nodiscard]] bool has(const Path& path) const { return std::ranges::find(paths, path) != paths.end(); }
  [[nodiscard]] bool usesRecording() const { return gpu != kGpuAuto && gpu != kGpuLive && gpu != kGpuNone; }
  bool operator==(const Request&) const = default;
};

}  // namespace breakeven
