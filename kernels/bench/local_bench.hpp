#pragma once

#include "core/measure/bench.hpp"
#include "kernels/bench/gpu_slot.hpp"
#include "kernels/bench/simulation.hpp"
#include "kernels/harness/host_data.hpp"

namespace breakeven {

/// This machine's CPU and GPU.
class LocalBench : public Bench {
 public:
  explicit LocalBench(const CpuLevel& level = cpuLevels().front(), GpuSlot::Opener open = openDevice);

  std::optional<std::string> gpuProblem(const GpuChoice& choice = {}) override;
  OpenClOffer openClOffer(const Steering& steering) override;
  Inspection inspect(const WorkloadInfo& workload, const Settings& settings, const std::string& variant,
                     const Steering& steering) override;
  Adoption adopt(const WorkloadInfo& workload, const OwnKernel& kernel, bool live,
                 const Steering& steering) override;
  Timeline trace(const WorkloadInfo& workload, const Settings& settings, const Path& path,
                 const Steering& steering) override;
  [[nodiscard]] Machine machine() const override;
  void admit(const WorkloadInfo& workload, const Settings& settings, const Path& path) override;
  double watchedShare(const WorkloadInfo& workload, const Settings& settings, const Path& path) override;
  void measure(const WorkloadInfo& workload, const Settings& settings, std::span<Point> points,
               const Stopping& stopping, const Steering& steering) override;
  std::vector<Picture> pictures(const WorkloadInfo& workload, const Settings& settings,
                                const Steering& steering) override;
  double measureL1Rate() override;
  void rest() override;

  /// Sees the outputs of a call before they are checked.
  using Inspector = std::function<void(const Job&, const Piece& host)>;
  /// Makes one call and checks it, without timing it.
  Point verify(const WorkloadInfo& workload, const Settings& settings, const Path& path,
               const Inspector& see = {});

 private:
  struct Checked {
    std::unique_ptr<Trial> trial;
    double firstCall = 0;
    double error = 0;
  };

  Checked prepareChecked(const WorkloadInfo& workload, const Job& job, Route route, const Steering& steering,
                         const Inspector& see = {});
  Adoption checkOnGpu(const WorkloadInfo& workload, const Steering& steering);
  void measureTogether(const WorkloadInfo& workload, const Settings& settings,
                       const std::vector<Point*>& points, const Stopping& stopping, const Steering& steering);

  CpuLevel level_;
  GpuSlot gpu_;
  CpuInfo cpu_;
  HostData data_;
  CompiledKernel own_;
  SimulatedCheck ownCheck_;
};

}  // namespace breakeven
