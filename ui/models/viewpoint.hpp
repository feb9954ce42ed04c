#pragma once

#include <QString>

#include "core/model/chart_kind.hpp"
#include "core/model/workload_info.hpp"

namespace breakeven::ui {

/// Which view is on show, and how it is set.
struct Viewpoint {
  ChartKind kind = ChartKind::Time;
  /// The path that is taken apart; by default the verdict's challenger.
  std::optional<Path> phasePath;
  /// The ladder's time for input and output.
  double io = 0;
  /// The GPU's curves are hidden while the class predicts.
  bool veiled = false;
  std::optional<double> guess;

  /// The path that is taken apart in this request.
  [[nodiscard]] std::optional<Path> pathOf(const WorkloadInfo& workload, const Request& request) const;
  bool operator==(const Viewpoint&) const = default;
};

/// Another run, drawn faintly behind the one on show.
struct Pin {
  Pin(QString label, const WorkloadInfo& of, Run points, std::vector<Path> changed = {});

  /// Whether its sizes mean what the request's do.
  [[nodiscard]] bool fits(const Request& request) const;
  [[nodiscard]] bool draws(const Path& path) const {
    return before.empty() || std::ranges::count(before, path) > 0;
  }

  QString name;
  WorkloadInfo workload;
  Run run;
  /// Its finding, in a few words.
  QString summary;
  /// If it shows what a change started from: the only paths that it draws. It gives way to the next such pin.
  std::vector<Path> before;
};

/// The request with whatever else the view needs measured.
Request requestFor(ChartKind kind, const WorkloadInfo& workload, Request request, std::int64_t focus);

}  // namespace breakeven::ui
