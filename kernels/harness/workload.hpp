#pragma once

#include <cmath>

#include "core/model/picture.hpp"
#include "core/model/workload_info.hpp"
#include "kernels/contract/random.hpp"
#include "kernels/contract/team.hpp"
#include "kernels/harness/launcher.hpp"

namespace breakeven {

/// The part of a workload that knows no processor. Its kernels are in the modules, and its gpu.cpp launches
/// those of a GPU.
struct Workload {
  WorkloadInfo info;
  Plan (*plan)(const Settings&) = nullptr;
  /// Throws WrongResult unless the outputs are what one call makes of the inputs.
  /// Buffer `i` started as `randomValue(i, index)`, or as poison if it is only written.
  void (*check)(const Job&, const Piece& host, const Team&) = nullptr;
  /// Says how a variant's kernel differs from one launch with a thread for each result.
  void (*demand)(const Job&, Demand&) = nullptr;
  /// For `In` buffers that are not `randomValue`s.
  Filler (*filler)(const Job&) = nullptr;
  /// For results whose rounding is worth knowing: Point::error, after a call that has passed its check.
  double (*error)(const Job&, const Piece& host) = nullptr;
  /// For an output that is worth looking at.
  std::vector<Picture> (*pictures)(const Job&, const Piece& host) = nullptr;
  /// For a workload whose gpu.cpp can launch a user's kernel.
  Signature signature;
  /// The catalogue fills it in.
  GpuFactory gpuKernel = nullptr;
};

/// Empty for random inputs.
inline Filler fillerOf(const Workload& workload, const Job& job) {
  return workload.filler == nullptr ? Filler{} : workload.filler(job);
}

[[noreturn]] void reportWrong(std::string_view what, Index index, double actual, double expected);

/// For a result whose right value is not known, but which no right value could be.
[[noreturn]] void reportImpossible(std::string_view what, Index index, double actual);

/// A NaN is never near anything.
inline void expectNear(std::string_view what, Index index, double actual, double expected, double tolerance) {
  if (!(std::abs(actual - expected) <= tolerance)) reportWrong(what, index, actual, expected);
}

// Building blocks for a workload's description.

/// The largest size of a workload whose results are counts, in ints.
constexpr Index kMostInInt = 2'000'000'000;

std::vector<Route> allRoutes();
std::vector<Route> gpuRoutes();
/// One core, all cores, resident and with copies.
std::vector<Path> usualPaths();
std::vector<Value> numbers(std::initializer_list<Index> values);

Parameter sizeParameter(std::string label, std::string help, Index initial, Index most = kLargestQuantity);
/// An edge of a matrix, which is n unless it is set.
Parameter edgeParameter(const std::string& id, std::string help, Index most);
Parameter precisionParameter();
std::vector<PeakProbe> inBothPrecisions(const Settings& settings, const std::vector<Index>& sizes);
/// `block` and `grid`, for a kernel whose launch shape the user may set.
std::vector<Parameter> launchShapeParameters();
/// Appends `threads`, `cache` and the three VRAM parameters.
std::vector<Parameter> withCommonParameters(std::vector<Parameter> own,
                                            const std::vector<Parameter>& more = {});

}  // namespace breakeven
