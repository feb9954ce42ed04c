#pragma once

#include "ui/charts/chart_view.hpp"
#include "ui/state/chores.hpp"
#include "ui/state/lesson_player.hpp"
#include "ui/state/opening.hpp"

namespace breakeven::ui {

/// Opening, saving and exporting for the window. Problems appear inline.
class Files final : public QObject {
  Q_OBJECT

 public:
  Files(Session& session, LessonPlayer& player, const ChartView& view, QWidget* window)
      : session_{session}, player_{player}, view_{view}, window_{window}, chores_{session} {}

  void open(const QStringList& files, bool pinAll = false, const import::Answers& answers = {});
  void askToOpen(bool pinAll);
  void paste(const QString& table, const import::Answers& answers = {});
  /// Lets the user change how the timings that were opened or pasted last are read.
  void reread();
  void save();
  void exportView();
  void copyView();
  void copyCaption();
  void exportCsv();
  void exportReport();
  void exportHandIn();

 signals:
  /// What was opened or pasted is on screen.
  void shown();

 private:
  /// What was opened or pasted, and how.
  struct Input {
    QStringList files;
    std::string pasted;
    bool pinAll = false;
    import::Answers answers;
  };

  void read(const Input& input);
  void ask(Input input, const std::string& text, const QString& question);
  /// The name that it suggests is the workload's, with this `ending`.
  void write(const QString& title, const QString& ending, const QStringList& types,
             const std::function<std::function<std::string()>(const std::filesystem::path&)>& prepare);

  Session& session_;
  LessonPlayer& player_;
  const ChartView& view_;
  QWidget* window_;
  Input last_;
  Chores chores_;
};

}  // namespace breakeven::ui
