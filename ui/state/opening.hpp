#pragma once

// From files to what a session shows, with or without a window.

#include "core/import/answers.hpp"
#include "ui/state/session.hpp"

namespace breakeven::ui {

/// One file's runs, ready to be shown.
struct Opened {
  QString name;
  /// Condensed if it is very large; `whole` then has every point.
  Run run;
  std::shared_ptr<const Run> whole;
  /// Why the file could not be read, if so.
  std::string problem;
};

/// Condenses the run if it needs that.
Opened ready(QString name, Run run);

/// A doubt, and the text that raises it.
struct Question : import::Doubt {
  Question(const import::Doubt& doubt, std::string about) : import::Doubt{doubt}, text{std::move(about)} {}

  std::string text;
};

/// Reads runs, timings, or the runs inside PNGs. Any thread may call it. Throws Question only.
std::vector<Opened> readRuns(const QStringList& files, Catalogue catalogue, import::Answers answers);
/// Shows the first run and pins the others, or pins them all. Throws InputError for one that does not fit the
/// axis.
void showRuns(Session& session, std::vector<Opened> runs, bool pinAll = false);

}  // namespace breakeven::ui
