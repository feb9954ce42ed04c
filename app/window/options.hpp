#pragma once

#include "app/sources.hpp"
#include "core/import/answers.hpp"
#include "ui/state/lesson_player.hpp"

namespace breakeven::app {

struct Options {
  std::vector<std::string> files;
  std::string unit;
  std::vector<std::string> roles;
  std::vector<std::string> compare;
  std::string demo;
  std::string lesson;
  std::string gpu;
  std::string chart;
  std::string at;
  std::string exportFile;
  std::string exportSize = "slide";
  bool dark = false;
  bool plain = false;
  std::string title;
  std::vector<std::string> names;
  std::string reportFile;

  [[nodiscard]] bool headless() const { return !exportFile.empty() || !reportFile.empty(); }
};

QStringList filesOf(const Options& options);
import::Answers answersOf(const Options& options);
/// Starts what the options ask for. Returns whether they say what to measure.
bool setUp(const Options& options, ui::Session& session, ui::LessonPlayer& player);
/// Chooses the view and the slider's size.
void turnTo(const Options& options, ui::Session& session);
/// Writes the figure and the report without a window. Returns the exit status.
int exportFigures(const Options& options, Sources& sources);

}  // namespace breakeven::app
