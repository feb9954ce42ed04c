#pragma once

// The parts of the Code view.

#include "core/analysis/listing.hpp"
#include "ui/charts/chart.hpp"

namespace breakeven::ui {

/// What the view is about.
struct CodeSubject {
  explicit CodeSubject(const Chart& chart);

  Path path;
  /// Null until it is counted, and for a CPU path.
  const Inspection* inspection = nullptr;
  /// Set if it is compared with another kernel, and both have counts.
  const Inspection* before = nullptr;
  std::vector<Waste> wastes;
  /// The one that the user picked or, unless it is compared, the gravest.
  CodeLine line;
  /// The class is predicting, so nothing is marked.
  bool veiled = false;
};

/// The run with only the curves that the view draws.
Run curvesBesideCode(const Chart& chart);

std::string codeHeadlineOf(const Chart& chart);
std::string codeDetailsOf(const Chart& chart);
/// Of the details, what the kernel takes and where its counts come from.
std::string codeFactsOf(const Chart& chart);

/// Adds a hotspot for each line with counts, and notes in the plot how far it is scrolled.
void paintListing(QPainter& painter, const QRectF& bounds, const Chart& chart, const CodeSubject& subject,
                  const std::vector<ListedLine>& lines, Plot& plot);

/// One warp's lanes at a line: over the sectors or banks of an access or, with `idling`, only which of them
/// sit out.
void paintWarp(QPainter& painter, const QRectF& bounds, const Theme& theme, const LineCounts& counts,
               bool idling);

}  // namespace breakeven::ui
