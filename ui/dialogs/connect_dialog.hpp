#pragma once

#include "ui/state/session.hpp"
class QWidget;

namespace breakeven::ui {

/// Asks for a launcher, offering those used before, and has the session measure through it.
void askToConnect(Session& session, QWidget* parent);

}  // namespace breakeven::ui
