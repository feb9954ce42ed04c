#pragma once

#include "ui/state/session.hpp"

class QWidget;

namespace breakeven::ui {

/// Asks for the user's own commands, and has the session time them.
void askForCommands(Session& session, QWidget* parent);

}  // namespace breakeven::ui
