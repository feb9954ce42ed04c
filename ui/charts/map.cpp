#include "core/analysis/map.hpp"

#include <cmath>

#include "core/base/units.hpp"
#include "ui/charts/parts.hpp"
#include "ui/common/text.hpp"

namespace breakeven::ui {
namespace {

constexpr int kColumns = 96;
constexpr int kLevels = 96;
/// The lead at which the colour is full.
const double kFullLead = std::log(30.0);

/// The lead of each row at evenly spread sizes; NaN where the row has none.
using Field = std::vector<std::array<double, kColumns + 1>>;

double leadAt(const std::vector<Duel>& duels, double size) {
  const auto above = std::ranges::lower_bound(duels, size * 0.999, {}, &Duel::size);
  if (above == duels.end() || (above == duels.begin() && above->size > size * 1.001)) return NAN;
  if (above == duels.begin()) return above->lead;
  const Duel& below = *std::prev(above);
  return std::lerp(below.lead, above->lead, Axis{below.size, above->size}.share(size));
}

class MapPainter {
 public:
  MapPainter(QPainter& painter, const Plot& plot, const Chart& chart, std::vector<MapRow> rows)
      : painter_{painter}, plot_{plot}, chart_{chart}, rows_{std::move(rows)} {
    for (const auto& row : rows_) {
      auto& leads = field_.emplace_back();
      for (int column = 0; column <= kColumns; ++column)
        leads.at(column) = leadAt(row.verdict.duels, plot.sizeAt(xOf(column)));
    }
  }

  void paintCells() const {
    QImage cells{kColumns + 1, kLevels, QImage::Format_ARGB32};
    cells.fill(Qt::transparent);
    for (int level = 0; level < kLevels; ++level) {
      const double y = plot_.area.top() + (plot_.area.height() * (level + 0.5) / kLevels);
      std::size_t row = 0;
      while (row + 2 < rows_.size() && yOf(row + 1) > y) ++row;
      const double share = std::clamp((y - yOf(row)) / (yOf(row + 1) - yOf(row)), 0.0, 1.0);
      for (int column = 0; column <= kColumns; ++column) {
        double lead = std::lerp(field_[row].at(column), field_[row + 1].at(column), share);
        // Beside a row that is not measured yet, the other one reaches halfway.
        if (std::isnan(lead)) lead = field_[share < 0.5 ? row : row + 1].at(column);
        if (!std::isnan(lead)) cells.setPixel(column, level, colourOf(lead).rgb());
      }
    }
    painter_.setRenderHint(QPainter::SmoothPixmapTransform);
    painter_.drawImage(plot_.area, cells);
    for (std::size_t row = 0; row < rows_.size(); ++row)
      painter_.fillRect(QRectF{plot_.area.left(), yOf(row), plot_.area.width(), 1},
                        faded(chart_.theme.surface, 0.45F));
  }

  /// Marching squares: in each cell between two rows, it joins the places on the edges where the lead is 0.
  void paintBreakEven() const {
    painter_.setPen(QPen{chart_.theme.text, chart_.options.bold ? 4.0 : 2.5, Qt::SolidLine, Qt::RoundCap});
    for (std::size_t row = 0; row + 1 < rows_.size(); ++row) {
      for (int column = 0; column < kColumns; ++column) {
        const std::array<std::pair<std::size_t, int>, 4> corners{
            {{row, column}, {row, column + 1}, {row + 1, column + 1}, {row + 1, column}}};
        QList<QPointF> zeros;
        for (std::size_t side = 0; side < 4; ++side) {
          const auto [fromRow, fromColumn] = corners.at(side);
          const auto [toRow, toColumn] = corners.at((side + 1) % 4);
          const double from = field_[fromRow].at(fromColumn);
          const double to = field_[toRow].at(toColumn);
          if (from * to < 0)
            zeros << QLineF{xOf(fromColumn), yOf(fromRow), xOf(toColumn), yOf(toRow)}.pointAt(from /
                                                                                              (from - to));
        }
        if (zeros.size() % 2 == 0) painter_.drawLines(zeros);
      }
    }
  }

  /// In greyscale both sides are dark, so each is named where it leads most.
  void paintWinners() const {
    for (const int side : {1, -1}) {
      std::optional<QPointF> at;
      double most = 0.2;
      for (std::size_t row = 0; row < rows_.size(); ++row) {
        for (int column = kColumns / 8; column <= kColumns * 7 / 8; ++column) {
          const double lead = side * field_[row].at(column);
          if (lead > most) at = QPointF{xOf(column), yOf(row)};
          most = std::max(most, lead);
        }
      }
      if (!at) continue;
      const QString text = sideName(side) + " wins";
      QRectF tag{QPointF{}, QFontMetricsF{fontOf(14, QFont::Medium)}.size(0, text) + QSizeF{14, 6}};
      tag.moveCenter({at->x(), std::clamp(at->y(), plot_.area.top() + 20,
                                          std::max(plot_.area.top() + 20, plot_.area.bottom() - 20))});
      tag.moveLeft(
          std::max(plot_.area.left() + 2, std::min(tag.left(), plot_.area.right() - tag.width() - 2)));
      painter_.setPen(Qt::NoPen);
      painter_.setBrush(faded(chart_.theme.surface, 0.9F));
      painter_.drawRoundedRect(tag, 4, 4);
      paintText(painter_, tag.center(), Qt::AlignCenter, text, fontOf(14, QFont::Medium), chart_.theme.text);
    }
  }

  void paintKey(double right) const {
    const Theme& theme = chart_.theme;
    const QRectF bar{plot_.area.right() + 16, plot_.area.top() + 6, 14,
                     std::min(200.0, plot_.area.height() - 50)};
    QLinearGradient gradient{bar.topLeft(), bar.bottomLeft()};
    for (int stop = 0; stop <= 8; ++stop)
      gradient.setColorAt(stop / 8.0, colourOf(kFullLead * (4 - stop) / 4));
    painter_.fillRect(bar, gradient);
    const auto write = [&](double y, const QString& text, const QColor& colour) {
      paintText(painter_, {bar.right() + 6, y}, Qt::AlignLeft | Qt::AlignVCenter,
                QFontMetricsF{fontOf(12)}.elidedText(text, Qt::ElideMiddle, right - bar.right() - 6),
                fontOf(12), colour);
    };
    write(bar.top() + 4, sideName(1) + " 30× faster", theme.text);
    write(bar.center().y(), "break-even", theme.text);
    write(bar.bottom() - 4, sideName(-1) + " 30× faster", theme.text);
    painter_.fillRect(QRectF{bar.left() - 3, bar.center().y() - 1.25, bar.width() + 6, 2.5}, theme.text);
    std::map<Origin, int> origins;
    for (const auto& row : rows_) ++origins[row.origin];
    for (double y = bar.bottom() + 6; const auto& [origin, count] : origins)
      write(y += 15, qs(fmt::format("{} row{} {}", count, count == 1 ? "" : "s", id(origin))), theme.muted);
  }

 private:
  [[nodiscard]] double xOf(int column) const {
    return plot_.area.left() + (plot_.area.width() * column / kColumns);
  }
  [[nodiscard]] double yOf(std::size_t row) const { return plot_.yOf(static_cast<double>(rows_[row].value)); }
  [[nodiscard]] const Comparison& comparison() const { return rows_.front().verdict.comparison; }

  [[nodiscard]] QString sideName(int side) const {
    const auto& [baseline, challenger] = comparison();
    return !baseline ? chart_.say(side > 0 ? "GPU" : "CPU")
                     : qs(chart_.names().label(side > 0 ? challenger : *baseline));
  }

  [[nodiscard]] QColor colourOf(double lead) const {
    const QColor full =
        chart_.theme.colour(chart_.workload, {lead > 0 ? Route::GpuCopies : Route::CpuParallel});
    const auto share = static_cast<float>(0.88 * std::sqrt(std::min(std::abs(lead) / kFullLead, 1.0)));
    const QColor& none = chart_.theme.surface;
    return QColor::fromRgbF(std::lerp(none.redF(), full.redF(), share),
                            std::lerp(none.greenF(), full.greenF(), share),
                            std::lerp(none.blueF(), full.blueF(), share));
  }

  QPainter& painter_;
  const Plot& plot_;
  const Chart& chart_;
  std::vector<MapRow> rows_;
  Field field_;
};

QString whyNoMap(const Chart& chart) {
  const Request& request = chart.run.request;
  if (chart.workload.mapParameters(request.swept).empty())
    return "This workload has no second parameter to map.";
  if (request.across.empty()) return "This run has no map; --map PARAMETER makes one.";
  const auto isDeclined = [](const Point& point) { return point.origin == Origin::Modelled && !point.ok(); };
  const auto declined = std::ranges::find_if(chart.run.mapPoints, isDeclined);
  if (declined != chart.run.mapPoints.end())
    return qs(fmt::format("There is no map, since {}. Choose a recording as the GPU.", declined->reason));
  if (request.recordedCpu)
    return "The recording lacks the CPU times for this map. Choose “This machine” as the CPU.";
  return "The map takes both sides' times at two values of its second parameter.";
}

}  // namespace

Plot paintMap(QPainter& painter, const QRectF& bounds, const Chart& chart) {
  const Request& request = chart.run.request;
  auto rows = mapOf(chart.workload, chart.run);
  if (rows.size() < 2) return paintExcuse(painter, bounds, chart, whyNoMap(chart));
  const Axis values{static_cast<double>(rows.front().value), static_cast<double>(rows.back().value)};

  const Axis sizes{static_cast<double>(request.sizes.first), static_cast<double>(request.sizes.last)};
  Plot plot{bounds.adjusted(80, 10, -150, -46).toRect(),
            chart.options.x.value_or(sizes.high > sizes.low ? sizes : chart.sizeAxis()),
            {values.valueAt(-0.02), values.valueAt(1.02)}};
  const Parameter& across = chart.workload.parameter(request.across);
  // The rows are the ticks.
  paintAxes(painter, plot, chart, across.label, [](double /*value*/) { return std::string{}; });
  for (const auto& row : rows) {
    const auto value = static_cast<double>(row.value);
    paintText(painter, {plot.area.left() - 8, plot.yOf(value)}, Qt::AlignRight | Qt::AlignVCenter,
              qs(across.format(value)), fontOf(13), chart.theme.muted);
  }
  const MapPainter map{painter, plot, chart, std::move(rows)};
  map.paintCells();
  map.paintBreakEven();
  map.paintWinners();
  map.paintKey(bounds.right());
  return plot;
}

}  // namespace breakeven::ui
