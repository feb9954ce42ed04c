#pragma once

#include "ui/charts/chart_view.hpp"
#include "ui/models/chores.hpp"
#include "ui/models/lesson_player.hpp"
#include "ui/opening.hpp"

namespace breakeven::ui {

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
