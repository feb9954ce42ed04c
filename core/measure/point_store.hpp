#pragma once

#include "core/measure/bench.hpp"
#include "core/measure/planner.hpp"

namespace breakeven {

/// Measures points on a bench and remembers them, so that a changed control re-measures only what it affects.
class PointStore {
 public:
  explicit PointStore(Bench& bench) : bench_{bench} {}

  /// The remembered points that answer a request on these paths.
  [[nodiscard]] std::vector<Point> known(const WorkloadInfo& workload, const Request& request,
                                         std::span<const Path> paths) const;
  void forget(const WorkloadInfo& workload) { points_.erase(workload.id); }
  /// In every workload.
  void forget(bool (*outdated)(const Path&));
  /// A measured GPU point with its timeline, or without if there is no room to take one.
  Point trace(const WorkloadInfo& workload, const Request& request, const Point& point,
              const Steering& steering);

  /// Measures the paths at one size. A point that would not fit, or would take too long, says so instead.
  std::vector<Point> measure(const WorkloadInfo& workload, const Request& request, const Step& step,
                             std::span<const Path> paths, const Steering& steering);

  /// Whether a measured point has had its second look.
  [[nodiscard]] bool confirmed(const WorkloadInfo& workload, Effort effort, const Point& point) const;
  /// Measures a step's points again. Other programs can only slow a call down, so where the first time was
  /// clearly shorter, it stands.
  std::vector<Point> confirm(const WorkloadInfo& workload, const Run& run, const Step& step,
                             const Steering& steering);

 private:
  struct Key {
    Effort effort;
    Path path;
    Settings settings;

    auto operator<=>(const Key&) const = default;
  };

  struct Entry {
    Point point;
    bool confirmed = false;
  };

  Entry& keep(const WorkloadInfo& workload, Effort effort, Point point);
  /// Seconds for one call, scaled from a smaller point. Without one close enough, it measures one first.
  double forecast(const WorkloadInfo& workload, const Settings& settings, const Path& path, double limit,
                  const Steering& steering);

  Bench& bench_;
  std::map<std::string, std::map<Key, Entry>> points_;
};

}  // namespace breakeven
