#include "core/narration/report.hpp"
#include "ui/charts/parts.hpp"
#include "ui/common/text.hpp"

namespace breakeven::ui {
namespace {

struct Landmark {
  double size;
  std::string text;
  QColor colour;
};

/// The size at which the data fills the VRAM budget, if the run has one and reaches it.
std::optional<Landmark> budgetOf(const Chart& chart) {
  const auto limited =
      std::ranges::find_if(chart.run.points, [](const Point& point) { return point.vramLimit > 0; });
  if (limited == chart.run.points.end()) return std::nullopt;
  const auto& points = chart.run.points;
  const auto beyond = std::ranges::find_if(
      points, [&](const Point& point) { return point.work.footprint > limited->vramLimit; });
  if (beyond == points.begin() || beyond == points.end() || std::prev(beyond)->work.footprint <= 0)
    return std::nullopt;
  const Point& within = *std::prev(beyond);
  const Axis footprints{within.work.footprint, beyond->work.footprint};
  const Axis sizes{static_cast<double>(chart.run.sizeOf(within)),
                   static_cast<double>(chart.run.sizeOf(*beyond))};
  const bool taken = chart.workload.demandOf(*limited).vram.taken > 0;
  return Landmark{sizes.valueAt(footprints.share(limited->vramLimit)),
                  fmt::format("{}: {}", taken ? "VRAM left" : "VRAM budget", formatBytes(limited->vramLimit)),
                  chart.theme.danger};
}

bool crosses(const Line& line, const Plot& plot, const QRectF& box) {
  for (std::size_t i = 1; i < line.vertices.size(); ++i) {
    const Vertex& from = line.vertices[i - 1];
    const Vertex& to = line.vertices[i];
    if (from.value <= 0 || to.value <= 0) continue;
    const QRectF stretch = QRectF{QPointF{plot.xOf(from.size), plot.yOf(from.value)},
                                  QPointF{plot.xOf(to.size), plot.yOf(to.value)}}
                               .normalized();
    if (stretch.adjusted(0, -3, 0, 3).intersects(box)) return true;
  }
  return false;
}

/// The lowest place for the box that no line crosses, short of the landmarks' tags.
std::optional<QRectF> clearOf(const std::vector<Line>& lines, const Plot& plot, QRectF box) {
  for (; box.top() > plot.area.top() + 50; box.translate(0, -6)) {
    if (std::ranges::none_of(lines, [&](const Line& line) { return crosses(line, plot, box); })) return box;
  }
  return std::nullopt;
}

std::vector<Landmark> landmarksOf(const Chart& chart) {
  const auto about = [&](double size) { return "≈ " + chart.swept().format(size); };
  std::vector<Landmark> landmarks;
  if (const auto guess = chart.options.view.guess)
    landmarks.push_back({*guess, "Your guess: " + chart.swept().format(*guess), chart.theme.accent});
  if (chart.options.view.veiled) return landmarks;
  auto budget = budgetOf(chart);
  for (const auto& cliff : chart.findings.cliffs) {
    Landmark& mark =
        landmarks.emplace_back(Landmark{cliff.size, titleOf(cliff) + " " + about(cliff.size),
                                        cliff.isVram() ? chart.theme.danger : chart.theme.muted});
    if (cliff.isVram() && budget) mark.text += "\n" + std::exchange(budget, std::nullopt).value_or(mark).text;
  }
  if (budget) landmarks.push_back(*budget);
  if (chart.findings.verdicts.empty()) return landmarks;
  for (const Edge& edge : chart.findings.verdicts.front().crossings()) {
    const std::string where = edge.vague() ? fmt::format("between {} and {}", chart.swept().format(edge.low),
                                                         chart.swept().format(edge.high))
                                           : about(edge.size);
    landmarks.push_back({edge.estimate, "Crossover " + where, chart.theme.win});
  }
  return landmarks;
}

/// The longest first. Where a third curve may be faster still, they say whom the winner beats.
QStringList wordsForWin(const Chart& chart, const Comparison& comparison) {
  const std::string winner = chart.names().label(comparison.challenger);
  if (!comparison.baseline) return {qs(winner + " wins"), chart.say("GPU wins")};
  if (chart.run.request.paths.size() == 2) return {qs(winner + " wins")};
  const std::string loser = chart.names().label(*comparison.baseline);
  return {qs(winner + " beats " + loser), qs(winner + " beats\n" + loser)};
}

}  // namespace

void paintWinningRanges(QPainter& painter, const Plot& plot, const Chart& chart,
                        const std::vector<Line>& lines) {
  if (chart.findings.verdicts.empty() || chart.options.view.veiled) return;
  const Verdict& verdict = chart.findings.verdicts.front();
  const auto stretch = [&](double from, double to) {
    return QRectF{QPointF{plot.xOf(from), plot.area.top()}, QPointF{plot.xOf(to), plot.area.bottom()}} &
           plot.area;
  };
  // Each path with gaps has a row of crosses along the foot.
  std::set<Path> gapped;
  for (const auto& point : chart.run.points) {
    if (!point.ok()) gapped.insert(point.path);
  }
  const double foot = 8 + (12 * static_cast<double>(gapped.size()));
  const auto landmarks = landmarksOf(chart);
  const Sizes& sizes = chart.run.request.sizes;
  const double first = verdict.duels.front().size;
  const double last = verdict.duels.back().size;
  const double start = first <= static_cast<double>(sizes.first) ? Axis::around(sizes).low : first;
  const double end = last >= static_cast<double>(sizes.last) ? Axis::around(sizes).high : last;
  for (const auto& range : verdict.wins) {
    // The clear wins are shaded in full, and the interval of a crossing by half.
    const QRectF shade = stretch(range.from ? range.first : start, range.to ? range.last : end);
    painter.fillRect(shade, faded(chart.theme.win, 0.13F));
    if (range.from && range.from->kind == Edge::Kind::Crossing)
      painter.fillRect(stretch(range.from->low, range.first), faded(chart.theme.win, 0.06F));
    if (range.to && range.to->kind == Edge::Kind::Crossing)
      painter.fillRect(stretch(range.last, range.to->high), faded(chart.theme.win, 0.06F));

    // The words keep clear of a landmark's line, on its wider side.
    QRectF room = shade;
    for (const auto& mark : landmarks) {
      const double x = plot.xOf(mark.size);
      if (x <= room.left() || x >= room.right()) continue;
      if (x > room.center().x()) {
        room.setRight(x);
      } else {
        room.setLeft(x);
      }
    }
    const QFont font = fontOf(14, QFont::Medium);
    for (const QString& text : wordsForWin(chart, verdict.comparison)) {
      QRectF box{QPointF{}, QFontMetricsF{font}.size(0, text)};
      box.moveCenter({room.center().x(), room.bottom() - foot - (box.height() / 2)});
      const auto place = box.width() + 12 > room.width() ? std::nullopt : clearOf(lines, plot, box);
      if (!place) continue;
      paintText(painter, place->center(), Qt::AlignCenter, text, font, chart.theme.win);
      break;
    }
  }
}

void paintLandmarks(QPainter& painter, const Plot& plot, const Chart& chart) {
  const QFont font = fontOf(13, QFont::Medium);
  auto landmarks = landmarksOf(chart);
  std::erase_if(landmarks, [&](const Landmark& mark) { return !plot.shows(mark.size); });
  // A noisy curve can cross many times, and the last are the ones that count.
  constexpr std::ptrdiff_t kMostTags = 6;
  if (std::ssize(landmarks) > kMostTags)
    landmarks.erase(landmarks.begin() + 2, landmarks.end() - (kMostTags - 2));
  std::vector<QRectF> tags;
  for (const auto& [size, text, colour] : landmarks) {
    const double x = plot.xOf(size);
    QRectF tag{QPointF{}, QFontMetricsF{font}.size(0, qs(text)) + QSizeF{16, 8}};
    // Curves rise to the right, so the left of a line is the emptier side.
    tag.moveTopLeft({x - tag.width() < plot.area.left() ? x : x - tag.width(), plot.area.top()});
    tag.moveRight(std::min(tag.right(), plot.area.right()));
    while (std::ranges::any_of(
        tags, [&](const QRectF& other) { return other.adjusted(-3, -3, 3, 3).intersects(tag); }))
      tag.translate(0, 4);
    tags.push_back(tag);
    painter.setPen(QPen{colour, 1.5, Qt::DashLine});
    painter.drawLine(QPointF{x, tag.top() + 4}, QPointF{x, plot.area.bottom()});
  }
  for (std::size_t i = 0; i < tags.size(); ++i) {
    painter.setPen(Qt::NoPen);
    painter.setBrush(landmarks[i].colour);
    painter.drawRoundedRect(tags[i], 4, 4);
    paintText(painter, tags[i].center(), Qt::AlignCenter, qs(landmarks[i].text), font, chart.theme.surface);
  }
}

}  // namespace breakeven::ui
