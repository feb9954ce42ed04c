#pragma once

#include <filesystem>

#include "ui/charts/chart.hpp"

namespace breakeven::ui {

constexpr QSize kDefaultExportSize{1920, 1080};

/// Reads "1920x1080". Throws InputError for anything else, or a size beyond the limits.
QSize parseExportSize(const QString& text);

/// The headline, the chart and its caption, laid out for this size, on white.
QImage renderFigure(const WorkloadInfo& workload, const Run& run, const ChartOptions& options, QSize size);

/// Throws InputError, naming the file and the cause.
void savePng(const QImage& image, const std::filesystem::path& file);

}  // namespace breakeven::ui
