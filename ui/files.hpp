#pragma once

#include "ui/charts/chart_view.hpp"
#include "ui/models/chores.hpp"
#include "ui/models/lesson_player.hpp"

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

/// Reads runs, timings, or the runs inside PNGs. Any thread may call it. Throws import::MissingUnit only.
std::vector<Opened> readRuns(const QStringList& files, Catalogue catalogue, double unit);
/// Shows the first run and pins the others, or pins them all. Throws InputError for one that does not fit the
/// axis.
void showRuns(Session& session, std::vector<Opened> runs, bool pinAll = false);

/// Opening, saving and exporting for the window. Problems appear inline.
class Files final : public QObject {
  Q_OBJECT

 public:
  Files(Session& session, LessonPlayer& player, const ChartView& view, QWidget* window)
      : session_{session}, player_{player}, view_{view}, window_{window}, chores_{session} {}

  void open(const QStringList& files, bool pinAll = false, double unit = 0);
  void askToOpen(bool pinAll);
  void paste(const QString& table, double unit = 0);
  void save();
  void exportView();
  void copyView();
  void exportCsv();
  void exportReport();

 signals:
  /// What was opened or pasted is on screen.
  void shown();

 private:
  void read(std::function<std::vector<Opened>()> reader, bool pinAll, std::function<void(double)> withUnit);
  void write(const QString& title, const QStringList& types,
             const std::function<std::function<std::string()>(const std::filesystem::path&)>& prepare);

  Session& session_;
  LessonPlayer& player_;
  const ChartView& view_;
  QWidget* window_;
  Chores chores_;
};

}  // namespace breakeven::ui
