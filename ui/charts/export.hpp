#pragma once

#include <QImage>
#include <filesystem>

#include "ui/charts/chart.hpp"

namespace breakeven::ui {

struct FigureFormat {
  QSize pixels{1920, 1080};
  /// It says how large the figure is on paper, and so how large its type must be.
  int dpi = 144;
  bool dark = false;
  /// For a paper: no headline or caption, type of at least 8 pt, and an SVG whose text stays text.
  bool plain = false;
  /// In place of the headline.
  std::string title;
  /// In place of the curves' labels.
  std::map<Path, std::string> names;
};

struct FigurePreset {
  const char* id;
  const char* name;
  QSize pixels;
  int dpi;
};

constexpr auto kFigurePresets =
    std::to_array<FigurePreset>({{"slide", "Slide, 16:9", {1920, 1080}, 144},
                                 {"column", "Paper column, 3.5 in", {1400, 1260}, 400},
                                 {"page", "Page width, 6.5 in", {1950, 1500}, 300}});

constexpr int kSmallestSide = 200;
constexpr int kLargestSide = 8192;

/// Reads "1920x1080" or a preset's id. Throws InputError for anything else, or a size beyond the limits.
FigureFormat parseFigureFormat(const QString& text);

/// Laid out for this size. Throws InputError if a plain figure's type does not fit.
QImage renderFigure(const Chart& chart, const FigureFormat& format);

/// What a plain figure leaves out, for the document that it goes into.
std::string captionToCopy(const Chart& chart, const FigureFormat& format);

/// Gives a file's bytes. It is the slow part of an export, and any thread may call it.
using Encoder = std::function<std::string()>;
/// Paints the figure as the file's suffix asks: PNG, SVG or PDF. A PNG carries the run and its pins inside.
Encoder exportFigure(const Chart& chart, const FigureFormat& format, const std::filesystem::path& file);
/// Throws InputError unless the suffix is one of those.
void checkFigureName(const std::filesystem::path& file);

}  // namespace breakeven::ui
