// The only file that knows Qt Charts. Its axes run from 0 to 1 and stay hidden: its own log axes blank a
// line over one bad value, and cannot tick in human units.

#include <QAreaSeries>
#include <QChart>
#include <QGraphicsLayout>
#include <QGraphicsScene>
#include <QLineSeries>
#include <QValueAxis>

#include "ui/charts/parts.hpp"

namespace breakeven::ui {

void paintSeries(QPainter& painter, const Plot& plot, const Chart& chart, const std::vector<Line>& lines) {
  QGraphicsScene scene;
  scene.setItemIndexMethod(QGraphicsScene::NoIndex);
  auto* canvas = new QChart;
  scene.addItem(canvas);
  canvas->setBackgroundVisible(false);
  canvas->legend()->hide();
  for (const auto side : {Qt::AlignBottom, Qt::AlignLeft}) {
    auto* axis = new QValueAxis;
    axis->setVisible(false);
    axis->setTickCount(2);
    canvas->addAxis(axis, side);
    axis->setRange(0, 1);
  }
  const auto add = [&](QAbstractSeries* series) {
    canvas->addSeries(series);
    for (auto* axis : canvas->axes()) series->attachAxis(axis);
  };
  const auto trace = [&](std::span<const Vertex> stretch, double Vertex::* member, QObject* parent) {
    QList<QPointF> points;
    for (const auto& vertex : stretch)
      points.emplace_back(plot.x.share(vertex.size), plot.y.share(vertex.*member));
    auto* series = new QLineSeries{parent};
    series->replace(points);
    return series;
  };

  for (const auto& [path, vertices, remark] : lines) {
    if (chart.options.hidden.contains(path)) continue;
    const QColor colour = chart.theme.colour(chart.workload, path);
    for (auto first = vertices.begin(); first != vertices.end();) {
      const auto gap =
          std::find_if(first, vertices.end(), [](const Vertex& vertex) { return vertex.value <= 0; });
      const std::span stretch{first, gap};
      first = gap == vertices.end() ? gap : gap + 1;
      if (stretch.size() < 2) continue;

      // A band that would hide under its line is not worth its time.
      if (std::ranges::any_of(stretch, [&](const Vertex& vertex) {
            return plot.yOf(vertex.low) - plot.yOf(vertex.high) > 3;
          })) {
        auto* band = new QAreaSeries;
        band->setUpperSeries(trace(stretch, &Vertex::high, band));
        band->setLowerSeries(trace(stretch, &Vertex::low, band));
        band->setPen(Qt::NoPen);
        band->setBrush(faded(colour, 0.2F));
        add(band);
      }

      auto* line = trace(stretch, &Vertex::value, nullptr);
      const bool modelled = stretch.front().point->origin == Origin::Modelled;
      const Qt::PenStyle style = lineStyleOf(path, modelled);
      line->setPen(QPen{colour, chart.options.bold ? 4 : 2.5, style, Qt::FlatCap, Qt::BevelJoin});
      add(line);
    }
  }

  const QRectF source{QPointF{}, plot.area.size()};
  canvas->setGeometry(source);
  canvas->setPlotArea(source);
  canvas->layout()->activate();
  painter.setBrush(Qt::NoBrush);  // Qt Charts would fill a dashed line with it.
  scene.render(&painter, plot.area, source, Qt::IgnoreAspectRatio);
}

}  // namespace breakeven::ui
