#include "ui/panels/readout.hpp"

#include <QGridLayout>
#include <cmath>

#include "core/base/units.hpp"
#include "core/narration/names.hpp"
#include "ui/common/text.hpp"

namespace breakeven::ui {
namespace {

/// "GPU with copies 97.1 µs"; empty if the path has no time at this size.
std::string labelledTime(const Session& session, const Path& path) {
  const auto point = pointAt(curveOf(session.run(), path), static_cast<double>(session.focus()));
  if (!point) return "";
  const bool isRough = point->interpolated || point->origin == Origin::Modelled;
  return fmt::format("{} {}{}", Names{session.workload(), session.run()}.label(path), isRough ? "≈ " : "",
                     formatTime(point->timing.median));
}

}  // namespace

Standing standingOf(const Session& session) {
  const Run& run = session.run();
  const auto main = mainComparison(session.workload(), run);
  if (!main) return {"No verdict here", "It takes two curves to compare."};
  const auto size = static_cast<double>(session.focus());
  const auto duel = duelAt(run, *main, size);
  if (!duel && !session.settled()) return {"Measuring…"};
  if (!duel) return {"No verdict here", "One of the two sides has no time at this size."};

  const Names names{session.workload(), run};
  const Path& challenger = main->challenger;
  bool estimate = false;
  std::vector<std::string> times;
  for (const Path& path : {duel->baseline, challenger}) {
    times.push_back(labelledTime(session, path));
    estimate = estimate || pointAt(curveOf(run, path), size).value_or(Point{}).interpolated;
  }
  const Path& winner = duel->lead > 0 ? challenger : duel->baseline;
  const std::string ratio = (estimate ? "≈ " : "") + formatRatio(std::exp(std::abs(duel->lead)));
  const bool named = challenger.route != Route::Unnamed && duel->baseline.route != Route::Unnamed;
  const bool sides = named && onGpu(challenger.route) != onGpu(duel->baseline.route);
  const std::string_view side = onGpu(winner.route) ? "GPU is " : "CPU is ";
  return {duel->winner() == 0 ? "Too close to call"
                              : inWordsOf(run, fmt::format("{}{} faster", sides ? side : "", ratio)),
          names.duel(*duel, challenger) + (estimate ? ", by interpolation." : "."),
          fmt::format("{}", fmt::join(times, "   ·   "))};
}

Readout::Readout(Session& session)
    : session_{session},
      size_{oneLine("headline")},
      workload_{oneLine("lesson")},
      winner_{oneLine("headline")},
      times_{oneLine("lesson")} {
  setAccessibleName("Readout");
  size_->setObjectName("readout-size");
  winner_->setObjectName("readout-winner");
  auto* grid = new QGridLayout{this};
  grid->setContentsMargins({});
  grid->setVerticalSpacing(0);
  grid->addWidget(size_, 0, 0);
  grid->addWidget(workload_, 1, 0);
  for (int row = 0; QLabel* label : {winner_, times_}) {
    label->setAlignment(Qt::AlignRight);
    label->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    grid->addWidget(label, row++, 1);
  }
  grid->setColumnStretch(1, 1);
  connect(&session, &Session::runChanged, this, &Readout::refresh);
  connect(&session, &Session::focusChanged, this, &Readout::refresh);
  hide();
}

void Readout::showEvent(QShowEvent* /*event*/) { refresh(); }

void Readout::refresh() {
  if (isHidden()) return;
  const Standing standing = session_.view().veiled ? Standing{} : standingOf(session_);
  size_->setText(qs(Names{session_.workload(), session_.run()}.size(static_cast<double>(session_.focus()))));
  workload_->setText(qs(session_.workload().title));
  winner_->setText(qs(standing.times.empty() ? "" : standing.winner));
  const std::vector<Path>& paths = session_.run().request.paths;
  const bool isAlone = paths.size() == 1 && !session_.view().veiled;
  times_->setText(qs(isAlone ? labelledTime(session_, paths.front()) : standing.times));
}

}  // namespace breakeven::ui
