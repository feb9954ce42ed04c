#include "app/cli/commands.hpp"
#include "kernels/host/catalogue.hpp"
#include "kernels/host/local_bench.hpp"
#include "kernels/host/verification.hpp"

namespace breakeven::cli {

int verify(const std::vector<std::string>& workloads, bool gpuOnly) {
  for (const auto& id : workloads) findWorkload(catalogue(), id);
  LocalBench bench;
  int passed = 0;
  int failed = 0;
  int skipped = 0;
  for (const auto& workload : catalogue()) {
    if (!workloads.empty() && std::ranges::find(workloads, workload.id) == workloads.end()) continue;
    for (const auto& path : workload.paths()) {
      if (gpuOnly && !onGpu(path.route)) continue;
      const int before = passed;
      std::string excuse;
      for (const auto& settings : awkwardSettings(workload, path.route)) {
        const Point point = bench.verify(workload, settings, path);
        ++(point.ok() ? passed : point.faulty() ? failed : skipped);
        if (point.faulty()) {
          fmt::print("{} {} at {}: {}: {}\n", workload.id, id(path), describe(workload, settings),
                     id(point.status), point.reason);
        } else if (!point.ok()) {
          excuse = point.reason;
        }
      }
      fmt::print("{:<12} {:<28} {}\n", workload.id, id(path),
                 passed == before && !excuse.empty() ? "skipped: " + excuse
                                                     : fmt::format("{} settings verified", passed - before));
    }
  }
  fmt::print("{} passed, {} failed, {} skipped\n", passed, failed, skipped);
  return failed == 0 ? kDone : kFaultyPoint;
}

}  // namespace breakeven::cli
