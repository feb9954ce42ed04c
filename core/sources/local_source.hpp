#pragma once

#include <filesystem>

#include "core/measure/point_store.hpp"
#include "core/sources/borrowed.hpp"
#include "core/sources/source.hpp"

namespace breakeven {

/// Sweeps in this process. Without a live GPU, it takes the GPU paths from a recording or the model.
class LocalSource final : public Source {
 public:
  LocalSource(Catalogue catalogue, Bench& bench, const Recordings& recordings)
      : catalogue_{catalogue}, bench_{bench}, recordings_{recordings}, model_{recordings}, store_{bench} {}

  void serve(const Request& request, const Steering& steering, const Send& send) override;
  void rest() override { bench_.rest(); }

 private:
  /// One request being answered.
  struct Job {
    const WorkloadInfo& workload;
    const Steering& steering;
    Send send;
  };

  void forgetChangedFiles(const WorkloadInfo& workload, const Settings& settings);
  void chooseGpu(Run& run);
  void adoptKernel(const Job& job, Run& run);
  /// Adds what needs no measuring, and returns the paths that do.
  std::vector<Path> addKnown(const WorkloadInfo& workload, Run& run);
  void addExtras(const Job& job, const Request& request, bool measures);
  /// Measures the doubtful points of one size again, long after their first time. Returns whether any were
  /// left.
  bool lookAgain(const Job& job, Run& run, std::span<const Path> live, int done);
  void sweep(const Job& job, Run& run, std::span<const Path> live);
  void sweepMap(const Job& job, const Request& request);
  void measure(const Job& job, Run& run, std::span<const Path> paths, const Step& step);
  void trace(const Job& job, Run& run, std::span<const Path> live, std::int64_t size);
  void report(const Job& job, Run& run, const Point& point);
  [[nodiscard]] Machine localMachine() const;

  Catalogue catalogue_;
  Bench& bench_;
  const Recordings& recordings_;
  Model model_;
  PointStore store_;
  /// When each file that a request has named was last written.
  std::map<std::string, std::filesystem::file_time_type> written_;
  std::optional<Roofs> cpuRoofs_;
  std::optional<Roofs> gpuRoofs_;
  int device_ = 0;
  /// The kernel on the bench, for which workload, whether it can run, and what there is to say of it.
  std::optional<std::tuple<OwnKernel, std::string, bool>> adopted_;
  std::string kernelNote_;
};

}  // namespace breakeven
