#pragma once

#include "ui/state/lesson_player.hpp"

class QPushButton;
class QScrollArea;

namespace breakeven::ui {

/// It is checked while its demo is on show.
QPushButton* makeDemoButton(Session& session, LessonPlayer& player, const std::string& id);

/// A pop-up with the lessons by week, each beside its demos, and a button for each of the `further` actions.
QScrollArea* makeCoursePanel(Session& session, LessonPlayer& player, const QList<QAction*>& further,
                             QWidget* window);
/// Below the opener. It scrolls if the screen is too low for it.
void popUp(QScrollArea& panel, const QWidget& opener);

}  // namespace breakeven::ui
