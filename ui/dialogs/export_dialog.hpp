#pragma once

#include "ui/charts/chart_view.hpp"
#include "ui/charts/export.hpp"

namespace breakeven::ui {

/// Asks for a figure's size, with a preview. Returns nothing if the user cancels.
std::optional<FigureFormat> askForFormat(const ChartView& view, QWidget* parent);
/// The format that was chosen last.
FigureFormat rememberedFormat();

}  // namespace breakeven::ui
