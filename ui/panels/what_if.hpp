#pragma once

#include "ui/state/session.hpp"
class QWidget;

namespace breakeven::ui {

/// The sliders that change a preset. They hide unless the GPU is one.
QWidget* makeWhatIfPanel(Session& session);

}  // namespace breakeven::ui
