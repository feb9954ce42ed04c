#pragma once

#include "ui/models/session.hpp"
class QWidget;

namespace breakeven::ui {

/// Asks for a launcher, offering those used before, and has the session measure through it.
void askToConnect(Session& session, QWidget* parent);

}  // namespace breakeven::ui
