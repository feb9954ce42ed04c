#pragma once

#include "core/lessons/lesson.hpp"
#include "ui/models/session.hpp"

namespace breakeven::ui {

/// Takes the session through a lesson's steps.
class LessonPlayer final : public QObject {
  Q_OBJECT

 public:
  explicit LessonPlayer(Session& session);

  [[nodiscard]] bool playing() const { return !lesson_.steps.empty(); }
  [[nodiscard]] const Lesson& lesson() const { return lesson_; }
  [[nodiscard]] std::size_t step() const { return step_; }
  /// The step's text, with the figures of the run on screen.
  [[nodiscard]] QString text() const;

  void start(Lesson lesson, std::size_t step = 0);
  /// One step on or back, if there is one.
  void move(int steps);
  void stop();

 signals:
  void changed();

 private:
  void enter(std::size_t step);

  Session& session_;
  Lesson lesson_;
  std::size_t step_ = 0;
  bool entering_ = false;
};

/// What is on screen, as a step. Throws InputError if it needs the user's own files.
LessonStep stepOf(const Session& session);

}  // namespace breakeven::ui
