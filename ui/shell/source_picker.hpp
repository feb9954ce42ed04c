#pragma once

#include "ui/state/session.hpp"
class QWidget;

namespace breakeven::ui {

/// Where the GPU's and the CPU's times come from.
QWidget* makeSourcePicker(Session& session);

}  // namespace breakeven::ui
