#include <fmt/format.h>

#include "app/cli/commands.hpp"
#include "kernels/bench/catalogue.hpp"
#include "kernels/bench/local_bench.hpp"
#include "kernels/bench/verification.hpp"

namespace breakeven::cli {
namespace {

struct Tally {
  int passed = 0;
  int failed = 0;
  int skipped = 0;
};

void verifyPath(LocalBench& bench, const WorkloadInfo& workload, const Path& path, Tally& tally) {
  const int before = tally.passed;
  std::string excuse;
  for (const auto& settings : awkwardSettings(workload, path.route)) {
    const Point point = bench.verify(workload, settings, path);
    if (point.ok()) {
      ++tally.passed;
    } else if (point.faulty()) {
      ++tally.failed;
      fmt::print("{} {} at {}: {}: {}\n", workload.id, id(path), describe(workload, settings),
                 id(point.status), point.reason);
    } else {
      ++tally.skipped;
      if (excuse.empty()) excuse = point.reason;
    }
  }
  const int passed = tally.passed - before;
  const bool allSkipped = passed == 0 && !excuse.empty();
  fmt::print("{:<12} {:<28} {}\n", workload.id, id(path),
             allSkipped ? "skipped: " + excuse : fmt::format("{} settings verified", passed));
}

}  // namespace

int verify(const std::vector<std::string>& workloads, bool gpuOnly, const std::string& gpu) {
  for (const auto& id : workloads) findWorkload(catalogue(), id);
  Request request;
  request.setGpu(gpu);
  if (request.gpu != kGpuAuto && !request.runsGpu())
    throw InputError{"only a live GPU can be verified: live or opencl"};
  LocalBench bench;
  const auto problem = bench.gpuProblem(request.gpuChoice());
  if (problem && request.runsGpu()) throw InputError{*problem};
  Tally tally;
  for (const auto& workload : catalogue()) {
    if (!workloads.empty() && std::ranges::count(workloads, workload.id) == 0) continue;
    for (const auto& path : workload.paths()) {
      if (onGpu(path.route) || !gpuOnly) verifyPath(bench, workload, path, tally);
    }
  }
  fmt::print("{} passed, {} failed, {} skipped\n", tally.passed, tally.failed, tally.skipped);
  return tally.failed == 0 ? kDone : kFaultyPoint;
}

}  // namespace breakeven::cli
