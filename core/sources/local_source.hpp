#pragma once

#include <filesystem>

#include "core/measure/point_store.hpp"
#include "core/sources/recordings.hpp"
#include "core/sources/source.hpp"

namespace breakeven {

/// Sweeps on this machine. Without a live GPU, it takes the GPU paths from a recording.
class LocalSource final : public Source {
 public:
  LocalSource(Catalogue catalogue, Bench& bench, const Recordings& recordings)
      : catalogue_{catalogue}, bench_{bench}, recordings_{recordings}, store_{bench} {}

  void serve(const Request& request, const Steering& steering, const Send& send) override;
  void rest() override { bench_.rest(); }

 private:
  void sweep(const WorkloadInfo& workload, Run run, const Steering& steering, const Send& send);
  [[nodiscard]] Machine localMachine() const;
  void addExtras(const WorkloadInfo& workload, const Run& run, std::span<const Path> live,
                 const Steering& steering, const Send& send);
  void forgetChangedFiles(const WorkloadInfo& workload, const Settings& settings);
  void chooseGpu(Run& run);
  void addRecorded(const WorkloadInfo& workload, std::span<const Path> paths, Run& run) const;
  std::vector<Point> measure(const WorkloadInfo& workload, const Run& run, std::span<const Path> paths,
                             const Step& step, const Steering& steering);

  Catalogue catalogue_;
  Bench& bench_;
  const Recordings& recordings_;
  PointStore store_;
  /// When each file that a request has named was last written.
  std::map<std::string, std::filesystem::file_time_type> written_;
  std::optional<Roofs> cpuRoofs_;
  std::optional<Roofs> gpuRoofs_;
};

/// How the notes that the window answers with a button begin.
constexpr std::string_view kNoLiveGpu = "No live GPU: ";
constexpr std::string_view kNotRecorded = "No recording covers ";

}  // namespace breakeven
