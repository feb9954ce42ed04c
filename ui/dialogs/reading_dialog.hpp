#pragma once

#include <QWidget>

#include "core/import/answers.hpp"
#include "core/model/workload_info.hpp"

namespace breakeven::ui {

/// Shows a table with a role above each column, and the chart that follows from them. `question` is what the
/// text leaves open, if anything. Returns nothing if the user cancels.
std::optional<import::Answers> askForReading(const std::string& text, Catalogue catalogue,
                                             import::Answers answers, const QString& question,
                                             QWidget* parent);

}  // namespace breakeven::ui
