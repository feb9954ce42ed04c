#include "ui/charts/parts.hpp"
#include "ui/common/text.hpp"

namespace breakeven::ui {
namespace {

struct Label {
  Path path;
  /// The last point in view, if there is one.
  std::optional<QPointF> end;
  double wanted = 0;
  QStringList notes;
};

const Point* lastInView(const Line& line, const Plot& plot) {
  const Point* last = nullptr;
  for (const Vertex& vertex : line.vertices) {
    if (vertex.size <= plot.x.high && vertex.value > 0) last = vertex.point;
  }
  return last;
}

/// A variant is named in its label, and the model runs no kernel.
bool namesItsKernel(const Point& point) {
  return onGpu(point.path.route) && point.path.variant.empty() && point.origin != Origin::Modelled &&
         !point.kernel.empty();
}

bool hasOneKernel(const Line& line) {
  QSet<QString> names;
  for (const Vertex& vertex : line.vertices) {
    if (vertex.point->ok()) names << qs(vertex.point->kernel).section(',', 0, 0);
  }
  return names.size() == 1;
}

/// Its first clause, unless a teaching kernel goes by that name.
QString briefNameOfKernel(const Point& point, const WorkloadInfo& workload) {
  const QStringList clauses = qs(point.kernel).split(", ");
  const bool isTaken =
      std::ranges::count(workload.variants, clauses.front().toStdString(), &Variant::label) > 0;
  return isTaken ? clauses.back() : clauses.front();
}

Label labelOf(const Line& line, const Plot& plot, const Chart& chart) {
  Label label{.path = line.path, .wanted = plot.area.bottom()};
  const Vertex* gap = nullptr;
  for (const auto& vertex : line.vertices) {
    if (vertex.size > plot.x.high) break;
    if (vertex.value > 0) {
      label.wanted = std::clamp(plot.yOf(vertex.value), plot.area.top(), plot.area.bottom());
      label.end = QPointF{std::max(plot.xOf(vertex.size), plot.area.left()), label.wanted};
      label.notes = {qs(id(vertex.point->origin))};
    } else if (gap == nullptr && !vertex.point->ok()) {
      gap = &vertex;
    }
  }
  if (const Point* last = lastInView(line, plot); last != nullptr && namesItsKernel(*last))
    label.notes << briefNameOfKernel(*last, chart.workload) + (hasOneKernel(line) ? "" : " at the end");
  if (!line.remark.empty()) label.notes << qs(line.remark).split('\n');
  if (gap != nullptr)
    label.notes << qs(fmt::format("× {} at {}", id(gap->point->status), chart.swept().format(gap->size)));
  if (line.vertices.empty()) label.notes = {"no points"};
  if (chart.options.hidden.contains(line.path)) label = {line.path, std::nullopt, label.wanted, {"hidden"}};
  return label;
}

/// In "GPU resident: tiled", the kernel's name is the last to give way.
QString shortened(const QString& name, const QFont& font, double room) {
  const QFontMetricsF metrics{font};
  const bool namesKernel = name.startsWith("GPU ") && name.contains(": ");
  if (!namesKernel || metrics.horizontalAdvance(name) <= room) return name;
  return metrics.elidedText(name.section(' ', 1), Qt::ElideLeft, room);
}

}  // namespace

void paintLineLabels(QPainter& painter, Plot& plot, double right, const Chart& chart,
                     const std::vector<Line>& lines) {
  std::vector<Label> labels;
  qsizetype mostNotes = 0;
  for (const auto& line : lines)
    mostNotes = std::max(mostNotes, labels.emplace_back(labelOf(line, plot, chart)).notes.size());
  std::ranges::stable_sort(labels, {}, &Label::wanted);

  // With many curves, the notes give way before the names do.
  const double room =
      (plot.area.height() + 30) / static_cast<double>(std::max<std::size_t>(labels.size(), 1));
  const auto noteLines = std::clamp<qsizetype>(static_cast<qsizetype>((room - 21) / 14), 0, mostNotes);
  const double height = 21 + (14 * static_cast<double>(noteLines));
  std::vector<double> levels(labels.size());
  std::ranges::transform(labels, levels.begin(), &Label::wanted);
  levels = spread(levels, height, plot.area.top() + 4, plot.area.bottom() + 46 - height);

  const double left = plot.area.right() + 28;
  for (std::size_t i = 0; i < labels.size(); ++i) {
    const Label& label = labels[i];
    const QColor colour = label.end ? chart.theme.colour(chart.workload, label.path) : chart.theme.muted;
    const QPointF marker{left - 10, levels[i]};
    if (label.end) {
      painter.setPen(QPen{faded(colour, 0.5F), 1, Qt::DotLine});
      painter.drawPolyline(QPolygonF{*label.end, {plot.area.right(), label.end->y()}, marker});
    }
    painter.setPen(Qt::NoPen);
    painter.setBrush(colour);
    paintMarker(painter, chart.workload, label.path, marker, 4);

    const auto write = [&](double level, const QString& text, const QFont& font, const QColor& ink) {
      paintText(painter, {left, level}, Qt::AlignLeft | Qt::AlignVCenter,
                QFontMetricsF{font}.elidedText(text, Qt::ElideMiddle, right - left), font, ink);
    };
    const QFont nameFont = fontOf(14, QFont::Medium);
    write(levels[i], shortened(qs(chart.names().label(label.path)), nameFont, right - left), nameFont,
          colour);
    for (qsizetype note = 0; note < std::min(noteLines, label.notes.size()); ++note) {
      const QString& text = label.notes[note];
      const bool fits =
          QFontMetricsF{fontOf(12)}.horizontalAdvance(text) <= right - left || !text.startsWith("×");
      write(levels[i] + 15 + (14 * static_cast<double>(note)), fits ? text : text.section(" at ", 0, 0),
            fontOf(12), chart.theme.muted);
    }
    plot.hotspots.push_back(
        {.area = {QPointF{left - 18, levels[i] - 10}, QPointF{right, levels[i] - 10 + height}},
         .label = label.path});
  }
}

}  // namespace breakeven::ui
