#pragma once

#include <QString>
#include <set>

#include "core/analysis/caveats.hpp"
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
  /// For the code: the kernel that it is compared with, and the line that the user picked.
  std::optional<Path> against;
  CodeLine line;

  /// The path that is taken apart in this request.
  [[nodiscard]] std::optional<Path> pathOf(const WorkloadInfo& workload, const Request& request) const;
  bool operator==(const Viewpoint&) const = default;
};

/// What a key calls the run in this file.
inline QString runName(const QString& file) { return file.endsWith(".breakeven") ? file.chopped(10) : file; }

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
  std::set<Origin> origins;
  bool busy = stayedBusy(run);
  std::optional<double> crossover;
  /// Its finding in a few words, if it has a verdict but no crossover.
  std::string otherwise;
  /// If it shows what a change started from: the only paths that it draws. It gives way to the next such pin.
  std::vector<Path> before;
};

/// The request with whatever else the view needs measured.
Request requestFor(const Viewpoint& view, const WorkloadInfo& workload, Request request, std::int64_t focus,
                   std::span<const Parameter* const> forMap);

}  // namespace breakeven::ui
