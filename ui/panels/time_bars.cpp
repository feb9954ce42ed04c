#include "ui/panels/time_bars.hpp"

#include <limits>

#include "ui/charts/parts.hpp"
#include "ui/common/text.hpp"

namespace breakeven::ui {
namespace {

constexpr int kRow = 40;
constexpr int kPhaseRow = 20;
constexpr auto kLeft = Qt::AlignLeft | Qt::AlignVCenter;
constexpr auto kRight = Qt::AlignRight | Qt::AlignVCenter;

/// The phases that a route has, even where one of them is too short to see.
std::vector<Phase> phasesOf(const Point& point) {
  const Route route = point.path.route;
  if (point.phases.overlapped) return {Phase::Upload, Phase::Compute, Phase::Download};
  const bool copies = point.phases[Phase::Upload] + point.phases[Phase::Download] > 0;
  if ((route == Route::GpuResident && !copies) || route == Route::GpuUnsynced)
    return {Phase::Launch, Phase::Compute};
  if (route == Route::GpuAllocating)
    return {Phase::Allocate, Phase::Upload, Phase::Launch, Phase::Compute, Phase::Download, Phase::Free};
  return {Phase::Upload, Phase::Launch, Phase::Compute, Phase::Download};
}

/// Whether the call surely has this phase, so that no time means one that is lost beside the others.
bool isCertain(Phase phase, const WorkloadInfo& workload, const Point& point) {
  const bool isOfKernel = phase == Phase::Launch || phase == Phase::Compute;
  const bool timed =
      workload.knowsWork && point.origin != Origin::Modelled && point.path.route != Route::GpuUnsynced;
  return isOfKernel && timed && workload.demandOf(point).launches > 0;
}

QString timeText(const Point& point, double seconds) {
  return seconds <= 0 ? "–" : (point.timing.samples == 0 ? "≈ " : "") + qs(formatTime(seconds));
}

}  // namespace

TimeBars::TimeBars(const Theme& theme) : theme_{theme} {
  setAccessibleName("Time of each path at the chosen size");
}

const Point* TimeBars::detailedPoint() const {
  const auto found = std::ranges::find(points_, detailed_, &Point::path);
  return found != points_.end() && found->ok() && onGpu(found->path.route) && found->phases != Phases{}
             ? &*found
             : nullptr;
}

void TimeBars::show(const WorkloadInfo& workload, const Run& run, std::vector<Point> points,
                    std::optional<Path> detailed) {
  workload_ = &workload;
  points_ = std::move(points);
  detailed_ = std::move(detailed);
  const Point* listed = detailedPoint();
  const auto phaseRows = listed == nullptr ? 0 : std::ssize(phasesOf(*listed)) + 2;
  setFixedHeight(static_cast<int>((kRow * std::ssize(points_)) + (kPhaseRow * phaseRows)));
  QStringList spoken;
  QStringList reasons;
  labels_.clear();
  for (const auto& point : points_) {
    labels_[point.path] = qs(Names{workload, run}.label(point.path));
    const QString name = labels_[point.path] + ": ";
    spoken << name + timeText(point, point.timing.median);
    if (!point.ok()) reasons << name + qs(point.reason);
  }
  setAccessibleDescription(spoken.join("; "));
  setToolTip(reasons.isEmpty() ? "" : tooltip(reasons.join('\n')));
  update();
}

void TimeBars::paintBar(QPainter& painter, const Point& point, const QRectF& bar, double longest) const {
  const auto fill = [&](double from, double seconds, double top, double share, const QColor& colour) {
    const double scale = bar.width() / longest;
    painter.fillRect(QRectF{bar.left() + (from * scale), bar.top() + (top * bar.height()), seconds * scale,
                            share * bar.height()} &
                         bar,
                     colour);
  };
  painter.fillRect(bar, theme_.grid);
  const bool cpu = !onGpu(point.path.route);
  fill(0, std::max(point.timing.median, longest / bar.width()), 0, 1,
       cpu ? theme_.colour(*workload_, point.path) : theme_.colour(Phase::Launch));
  double start = 0;
  for (const Phase phase : allOf<Phase>()) {
    if (cpu || point.phases[phase] <= 0) continue;
    // Overlapped phases are three lanes, not a stack.
    if (point.phases.overlapped) fill(0, point.phases[phase], start / 3, 1.0 / 3, theme_.colour(phase));
    if (!point.phases.overlapped) fill(start, point.phases[phase], 0, 1, theme_.colour(phase));
    start += point.phases.overlapped ? 1 : point.phases[phase];
  }
  if (point.timing.median > longest) {
    painter.setPen(QPen{theme_.panel, 3});
    for (const double x : {bar.right() - 22, bar.right() - 15})
      painter.drawLine(QPointF{x, bar.bottom() + 1}, QPointF{x + 5, bar.top() - 1});
  }
}

void TimeBars::paintPhases(QPainter& painter, const Point& point, double top) const {
  const QFont heading = fontOf(12, QFont::DemiBold);
  paintText(painter, {0, top}, kLeft,
            QFontMetrics{heading}.elidedText(labels_.at(point.path).toUpper(), Qt::ElideRight, width()),
            heading, theme_.muted);
  for (const Phase phase : phasesOf(point)) {
    top += kPhaseRow;
    painter.fillRect(QRectF{0, top - 6, 12, 12}, theme_.colour(phase));
    paintText(painter, {18, top}, kLeft, qs(label(phase)) + (phase == Phase::Launch ? " (derived)" : ""),
              fontOf(13), theme_.text);
    const bool unseen = point.phases[phase] <= 0 && isCertain(phase, *workload_, point);
    paintText(painter, {width() - 1.0, top}, kRight,
              unseen ? "too brief" : timeText(point, point.phases[phase]), fontOf(13),
              unseen ? theme_.muted : theme_.text);
  }
}

void TimeBars::paintEvent(QPaintEvent* /*event*/) {
  QPainter painter{this};
  painter.setRenderHint(QPainter::Antialiasing);
  // A CPU path that is far behind runs off the scale, so that the others stay readable.
  double slowestGpu = 0;
  double slowestCpu = 0;
  double fastestCpu = std::numeric_limits<double>::max();
  for (const auto& point : points_) {
    if (!point.ok()) continue;
    double& slowest = onGpu(point.path.route) ? slowestGpu : slowestCpu;
    slowest = std::max(slowest, point.timing.median);
    if (!onGpu(point.path.route)) fastestCpu = std::min(fastestCpu, point.timing.median);
  }
  const double fair = std::max(slowestGpu, std::min(fastestCpu, slowestCpu));
  const double longest = slowestCpu > 3 * fair ? fair * 1.15 : std::max(fair, slowestCpu);

  double top = 0;
  for (const auto& point : points_) {
    const QString time = point.ok() ? timeText(point, point.timing.median) : "";
    const QRectF written =
        paintText(painter, {width() - 1.0, top + 9}, kRight, time, fontOf(14, QFont::Medium), theme_.text);
    const QString name = QFontMetricsF{fontOf(13)}.elidedText(labels_.at(point.path), Qt::ElideMiddle,
                                                              width() - written.width() - 6);
    paintText(painter, {0, top + 9}, kLeft, name, fontOf(13), theme_.text);
    if (point.ok()) {
      paintBar(painter, point, {0, top + 20, width() - 1.0, 12}, longest);
    } else {
      paintText(painter, {0, top + 26}, kLeft,
                QFontMetrics{fontOf(12)}.elidedText(qs(point.reason), Qt::ElideRight, width()), fontOf(12),
                theme_.muted);
    }
    top += kRow;
  }
  if (const Point* point = detailedPoint()) paintPhases(painter, *point, top + 16);
}

}  // namespace breakeven::ui
