#pragma once

// The strips along the window's edges. Each keeps itself up to date.

#include "ui/state/session.hpp"

class QWidget;

namespace breakeven::ui {

/// A button for each demo in the catalogue.
QWidget* makeDemoStrip(Session& session);

/// What the worker is doing, and whether the results were right.
QWidget* makeProgressStrip(Session& session);

}  // namespace breakeven::ui
