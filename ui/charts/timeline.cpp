#include <cmath>

#include "core/base/units.hpp"
#include "ui/charts/parts.hpp"
#include "ui/common/text.hpp"

namespace breakeven::ui {
namespace {

struct Look {
  const char* label;
  Phase colour;
  /// The host's lane is 0.
  int lane;
  float opacity = 1;
};

/// In the order of Activity.
constexpr auto kLooks = std::to_array<Look>({{"allocating", Phase::Allocate, 0},
                                             {"staging", Phase::Free, 0},
                                             {"in a copy call", Phase::Launch, 0, 0.6F},
                                             {"launching", Phase::Launch, 0},
                                             {"waiting", Phase::Launch, 0, 0.28F},
                                             {"freeing", Phase::Free, 0},
                                             {"upload", Phase::Upload, 1},
                                             {"kernel", Phase::Compute, 2},
                                             {"download", Phase::Download, 3}});
constexpr std::array kLanes{"Host", "Upload", "Compute", "Download"};

Look lookOf(const Span& span) { return kLooks.at(static_cast<std::size_t>(span.activity)); }

double lengthOf(const Point& point) {
  double end = point.timeline.truncated ? 0 : point.timeline.seconds;
  for (const auto& span : point.timeline.spans) end = std::max(end, span.end);
  return std::max(end, 1e-9);
}

std::set<int> lanesOf(const Point& point) {
  std::set<int> lanes{0};
  for (const auto& span : point.timeline.spans) lanes.insert(lookOf(span).lane);
  return lanes;
}

/// The chosen path, and up to two more at its size that one axis can show with it.
std::vector<const Point*> shownPoints(const Chart& chart, const Point& chosen) {
  std::vector<const Point*> shown;
  for (const auto& path : chart.run.request.paths) {
    const Point* point = chart.run.find(path, chart.run.sizeOf(chosen));
    if (point == nullptr || point->timeline.seconds == 0) continue;
    const double ratio = lengthOf(*point) / lengthOf(chosen);
    const auto others = std::ssize(shown) - std::ranges::count(shown, &chosen);
    if (point == &chosen || (ratio < 16 && ratio > 1.0 / 16 && others < 2)) shown.push_back(point);
  }
  return shown;
}

QString remarkOf(const Point& point) {
  return qs(fmt::format("{}; the median is {}, and this call took {} with its timestamps{}", id(point.origin),
                        formatTime(point.timing.median), formatTime(point.timeline.seconds),
                        point.timeline.truncated ? "; only its start is kept" : ""));
}

/// Returns where the next one starts.
double paintCall(QPainter& painter, const Plot& plot, const Chart& chart, const Point& point, double top,
                 double laneHeight) {
  const Theme& theme = chart.theme;
  const QRectF name = paintText(painter, {plot.area.left(), top + 13}, Qt::AlignLeft | Qt::AlignVCenter,
                                qs(chart.names().label(point.path)), fontOf(14, QFont::Medium),
                                theme.colour(chart.workload, point.path));
  paintText(
      painter, {name.right() + 8, top + 13}, Qt::AlignLeft | Qt::AlignVCenter,
      QFontMetricsF{fontOf(12)}.elidedText(remarkOf(point), Qt::ElideRight, plot.area.right() - name.right()),
      fontOf(12), theme.muted);
  top += 24;
  for (const int lane : lanesOf(point)) {
    const QRectF strip{plot.area.left(), top + 1, plot.area.width(), laneHeight - 3};
    painter.fillRect(strip, faded(theme.grid, 0.55F));
    paintText(painter, {strip.left() - 8, strip.center().y()}, Qt::AlignRight | Qt::AlignVCenter,
              kLanes.at(static_cast<std::size_t>(lane)), fontOf(laneHeight < 16 ? 11 : 13), theme.text);
    for (const auto& span : point.timeline.spans) {
      const Look look = lookOf(span);
      // Neighbours keep a sliver between them, and the shortest still show.
      const double width = plot.xOf(span.end) - plot.xOf(span.start);
      if (look.lane == lane)
        painter.fillRect(
            QRectF{plot.xOf(span.start), strip.top(), std::max(width - 0.5, 1.2), strip.height()},
            faded(theme.colour(look.colour), look.opacity));
    }
    top += laneHeight;
  }
  return top + 2;
}

}  // namespace

const Point* tracedPoint(const Chart& chart) {
  const auto path = chart.phasePath();
  const Point* nearest = nullptr;
  const auto distance = [&](const Point& point) {
    return std::abs(
        std::log(static_cast<double>(chart.run.sizeOf(point)) / static_cast<double>(chart.focus())));
  };
  for (const auto& point : chart.run.points) {
    if (point.path == path && point.ok() && point.timeline.seconds > 0 &&
        (nearest == nullptr || distance(point) < distance(*nearest)))
      nearest = &point;
  }
  return nearest;
}

Plot paintTimeline(QPainter& painter, const QRectF& bounds, const Chart& chart) {
  const Theme& theme = chart.theme;
  const Point* chosen = tracedPoint(chart);
  if (chosen == nullptr) {
    const Request& request = chart.run.request;
    return paintExcuse(
        painter, bounds, chart,
        !onGpu(chart.phasePath().value_or(Path{}).route) ? "A timeline takes a GPU path."
        : request.usesModel()
            ? "A timeline takes real timestamps, and the model has none. Choose a live or recorded GPU."
        : request.usesRecording() ? "The recording has no timeline for this path at these settings."
                                  : "This run has no timeline for this path yet.");
  }
  const auto shown = shownPoints(chart, *chosen);
  double longest = 0;
  double lanes = 0;
  std::set<Activity> activities;
  for (const Point* point : shown) {
    longest = std::max(longest, lengthOf(*point));
    lanes += static_cast<double>(lanesOf(*point).size());
    for (const auto& span : point->timeline.spans) activities.insert(span.activity);
  }
  Plot plot{.area = bounds.adjusted(80, 2, -24, -46), .x = {0, longest * 1.01, false}, .alongSizes = false};
  const double laneHeight =
      std::min(72.0, (plot.area.height() - (26 * static_cast<double>(shown.size()))) / lanes);
  double top = plot.area.top();
  for (const Point* point : shown) top = paintCall(painter, plot, chart, *point, top, laneHeight);
  for (const double tick : plot.x.ticks(static_cast<int>(plot.area.width() / 80))) {
    painter.fillRect(QRectF{std::round(plot.xOf(tick)), top, 1, 4}, theme.muted);
    paintText(painter, {plot.xOf(tick), top + 5}, Qt::AlignHCenter | Qt::AlignTop,
              tick > 0 ? qs(formatTime(tick)) : "0", fontOf(13), theme.muted);
  }
  QPointF at{plot.area.left(), top + 35};
  for (const Activity activity : activities) {
    const Look look = lookOf({activity});
    painter.fillRect(QRectF{at - QPointF{0, 6}, QSizeF{12, 12}},
                     faded(theme.colour(look.colour), look.opacity));
    at.rx() = paintText(painter, at + QPointF{16, 0}, Qt::AlignLeft | Qt::AlignVCenter, look.label,
                        fontOf(12), theme.text)
                  .right() +
              14;
  }
  return plot;
}

}  // namespace breakeven::ui
