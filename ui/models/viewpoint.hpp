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

  bool operator==(const Viewpoint&) const = default;
};

/// Another run, drawn faintly behind the one on show.
struct Pin {
  Pin(QString label, const WorkloadInfo& of, Run points, bool isBefore = false);

  /// Whether its sizes mean what the request's do.
  [[nodiscard]] bool fits(const Request& request) const;

  QString name;
  WorkloadInfo workload;
  Run run;
  /// Its finding, in a few words.
  QString summary;
  /// It shows what a change started from, and gives way to the next such.
  bool before = false;
};

/// The request with whatever else the view needs measured.
Request requestFor(ChartKind kind, const WorkloadInfo& workload, Request request, std::int64_t focus);

}  // namespace breakeven::ui
