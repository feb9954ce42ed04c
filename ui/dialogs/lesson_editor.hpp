#pragma once

#include <QDialog>

#include "ui/state/lesson_drafts.hpp"
#include "ui/state/lesson_player.hpp"
class QCheckBox;
class QLabel;
class QLineEdit;
class QListWidget;
class QPlainTextEdit;

namespace breakeven::ui {

/// Builds a lesson from what the window shows, one step at a time.
class LessonEditor final : public QDialog {
 public:
  LessonEditor(Session& session, LessonPlayer& player, QWidget* parent);

 private:
  QWidget* buildDraftList();
  QLayout* buildButtons();
  /// Changes the draft, and then shows it with this row chosen.
  void change(int row, const std::function<void(std::vector<LessonStep>&)>& edit);
  void copyPlayingLesson();
  void showStep();
  void readStep();
  void keep() const;
  void save();

  Session& session_;
  LessonPlayer& player_;
  LessonDrafts drafts_;
  Lesson draft_;
  QLineEdit* title_;
  QListWidget* steps_;
  QPlainTextEdit* text_;
  QLabel* warning_;
  std::array<std::pair<QCheckBox*, bool LessonStep::*>, 3> flags_;
  bool showing_ = false;
};

}  // namespace breakeven::ui
