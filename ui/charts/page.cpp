#include "ui/charts/page.hpp"

#include <QBuffer>
#include <QPdfWriter>

#include "core/base/units.hpp"
#include "core/narration/caption.hpp"
#include "ui/charts/code.hpp"
#include "ui/common/text.hpp"

namespace breakeven::ui {
namespace {

std::string machinesOf(const Run& run) {
  std::vector<std::string> lines{provenanceOf(run)};
  for (const auto& machine : run.machines) {
    const auto used = [&](bool gpu) {
      return std::ranges::any_of(run.points, [&](const Point& point) {
        return point.machine == machine.id && onGpu(point.path.route) == gpu;
      });
    };
    if (used(false) && machine.cpu.ramBytes > 0)
      lines.push_back(
          fmt::format("The CPU has {} of RAM.", formatBytes(static_cast<double>(machine.cpu.ramBytes))));
    if (const auto& gpu = machine.gpu; gpu && used(true)) {
      if (gpu->kind != DeviceKind::Discrete) continue;
      const std::string units =
          gpu->multiprocessors > 0 ? fmt::format("{} multiprocessors and ", gpu->multiprocessors) : "";
      lines.push_back(
          fmt::format("The GPU has {}{} of VRAM.", units, formatBytes(static_cast<double>(gpu->vramBytes))));
    }
  }
  lines.push_back(oneOffsOf(run));
  return paragraphOf(lines);
}

}  // namespace

void Page::write(const std::string& text, const QFont& font, const QColor& colour, Qt::Alignment side) {
  if (text.empty()) return;
  QRectF covered;
  painter.setFont(font);
  painter.setPen(colour);
  painter.drawText(free, Qt::TextWordWrap | static_cast<int>(side), qs(text), &covered);
  free.adjust(0, side == Qt::AlignTop ? covered.height() + 6 : 0, 0,
              side == Qt::AlignTop ? 0 : -covered.height() - 6);
}

QRectF Page::take(double height) {
  const QRectF taken{free.topLeft(), QSizeF{free.width(), height}};
  free.adjust(0, height + 10, 0, 0);
  return taken;
}

QRectF setUpSheet(QPdfWriter& pdf, const std::string& title) {
  pdf.setPageSize(QPageSize::A4);
  pdf.setPageMargins({16, 16, 16, 16}, QPageLayout::Millimeter);
  pdf.setResolution(120);
  pdf.setTitle(qs(title));
  pdf.setCreator("Breakeven");
  return {0, 0, static_cast<double>(pdf.width()), static_cast<double>(pdf.height())};
}

std::string captionFor(const Chart& chart) {
  const ChartKind kind = chart.options.view.kind;
  auto caption = captionOf(chart.workload, kind == ChartKind::Code ? curvesBesideCode(chart) : chart.run);
  if (kind <= ChartKind::Throughput || kind == ChartKind::Table)
    std::ranges::move(gapsOf(chart.workload, chart.run), std::back_inserter(caption));

  if (std::ranges::any_of(chart.run.points, &Point::marked) && kind <= ChartKind::Throughput) {
    caption.emplace_back("Hollow markers are points that were noisy or slowed down.");
  }
  return fmt::format("{}", fmt::join(caption, " "));
}

std::string reportOf(const Chart& chart) {
  const Theme theme = Theme::of(false);
  const auto viewOf = [&](ChartKind kind) {
    return Chart{
        chart.workload, chart.run, chart.findings, theme, {.view = {kind, chart.options.view.phasePath}},
        chart.pins,     {},        chart.name};
  };
  QBuffer buffer;
  buffer.open(QIODevice::WriteOnly);
  QPdfWriter pdf{&buffer};
  const QRectF sheet = setUpSheet(pdf, viewOf(ChartKind::Time).headline());
  QPainter painter{&pdf};
  const QFont heading = fontOf(16, QFont::DemiBold);

  Page first{painter, sheet};
  const Chart time = viewOf(ChartKind::Time);
  first.write(time.headline(), fontOf(26, QFont::DemiBold), theme.text);
  first.write(settingsOf(chart.workload, chart.run.request) + " " + time.details(), fontOf(14), theme.muted);
  const double height = (first.free.height() / 2) - 46;
  for (const auto& [title, kind] : {std::pair{"Time", ChartKind::Time}, {"Speed-up", ChartKind::Speedup}}) {
    first.take(0);
    first.write(title, heading, theme.text);
    paintChart(painter, first.take(height), viewOf(kind));
  }

  pdf.newPage();
  Page second{painter, sheet};
  std::string method = captionFor(time);
  if (const auto provenance = provenanceOf(chart.run); !provenance.empty())
    method.erase(method.find(provenance), provenance.size() + 1);
  second.write(method + " Made with Breakeven " BREAKEVEN_VERSION ".", fontOf(12), theme.text,
               Qt::AlignBottom);
  second.write("Method", heading, theme.text, Qt::AlignBottom);
  second.write(machinesOf(chart.run) + "\n", fontOf(12), theme.text, Qt::AlignBottom);
  second.write("Machine", heading, theme.text, Qt::AlignBottom);
  if (std::ranges::any_of(chart.run.points, [](const Point& point) {
        return onGpu(point.path.route) && point.phases != Phases{};
      })) {
    second.write("Where the time goes", heading, theme.text);
    paintChart(painter, second.take(300), viewOf(ChartKind::Shares));
  }
  second.write("Times", heading, theme.text);
  paintChart(painter, second.free.adjusted(0, 0, 0, -10), viewOf(ChartKind::Table));
  painter.end();
  return buffer.data().toStdString();
}

}  // namespace breakeven::ui
