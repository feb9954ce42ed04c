#pragma once

#include <QFrame>

#include "ui/state/lesson_player.hpp"

namespace breakeven::ui {

/// The step's text, and the way on and back. It hides while no lesson plays.
QWidget* makeLessonBar(Session& session, LessonPlayer& player);

}  // namespace breakeven::ui
