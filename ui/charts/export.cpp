#include "ui/charts/export.hpp"

#include <QBuffer>
#include <QPdfWriter>
#include <QRegularExpression>
#include <QSvgGenerator>

#include "core/files/png_runs.hpp"
#include "core/files/run_file.hpp"
#include "core/model/units.hpp"
#include "ui/charts/outlines.hpp"
#include "ui/charts/page.hpp"
#include "ui/text.hpp"

namespace breakeven::ui {
namespace {

void paintFigure(QPaintDevice& device, const Chart& shown, const FigureFormat& format) {
  const Theme theme = Theme::of(format.dark);
  const Chart chart{shown.workload, shown.run,  shown.findings, theme,
                    shown.options,  shown.pins, shown.pictures, shown.name};
  // Type keeps its proportion to a large picture, and grows on one that is printed small.
  const QSizeF pixels = format.pixels;
  const double units = std::clamp(160 * pixels.width() / format.dpi, 620.0, 900.0);
  const double scale = std::min(pixels.width() / units, pixels.height() / (0.75 * units));
  QPainter painter{&device};
  painter.fillRect(QRectF{{}, pixels}, theme.surface);
  painter.scale(scale, scale);
  const bool small = units < 800;
  Page page{painter, QRectF{{}, pixels / scale}.marginsRemoved(small ? QMarginsF{8, 8, 8, 8}
                                                                     : QMarginsF{24, 18, 24, 16})};
  page.write(chart.headline(), fontOf(small ? 19 : 24, QFont::DemiBold), theme.text);
  if (!small) page.write(chart.details(), fontOf(14), theme.muted);
  page.write(captionFor(chart) + " Made with Breakeven.", fontOf(11), theme.muted, Qt::AlignBottom);
  paintChart(painter, page.free, chart);
}

Encoder encodePng(const Chart& chart, const FigureFormat& format) {
  std::vector<std::pair<QString, Run>> runs{{"", chart.run}};
  for (const Pin& pin : chart.pins) {
    if (pin.fits(chart.run.request)) runs.emplace_back(pin.name, pin.run);
  }
  if (runs.size() > 1) runs.front().first = chart.name;
  return [image = renderFigure(chart, format), runs = std::move(runs)]() mutable {
    for (std::size_t i = 0; i < runs.size(); ++i)
      image.setText(qs(pngKeyOf(i)), runs[i].first.simplified() + '\n' + qs(toJson(runs[i].second)));
    QBuffer buffer;
    if (!image.save(&buffer, "PNG", 80)) throw InputError{"cannot encode the image as PNG"};
    return buffer.data().toStdString();
  };
}

}  // namespace

FigureFormat parseFigureFormat(const QString& text) {
  for (const auto& preset : kFigurePresets) {
    if (text == preset.id) return preset.format;
  }
  const auto match = QRegularExpression{"^(\\d{1,6})[xX×](\\d{1,6})$"}.match(text);
  if (!match.hasMatch())
    throw InputError{
        fmt::format("'{}' is not an image size; write it like 1920x1080, or as slide, column or page",
                    text.toStdString())};
  const QSize size{match.captured(1).toInt(), match.captured(2).toInt()};
  if (std::min(size.width(), size.height()) < kSmallestSide ||
      std::max(size.width(), size.height()) > kLargestSide) {
    throw InputError{fmt::format("each side of an image must be from {} to {} pixels, not {}", kSmallestSide,
                                 kLargestSide, text.toStdString())};
  }
  const FigureFormat slide;
  return {size, slide.dpi * size.width() / slide.pixels.width()};
}

QImage renderFigure(const Chart& chart, const FigureFormat& format) {
  QImage image{format.pixels, QImage::Format_RGB32};
  if (image.isNull()) throw InputError{"there is not enough memory for an image of that size"};
  paintFigure(image, chart, format);
  image.setDotsPerMeterX(qRound(format.dpi / 0.0254));
  image.setDotsPerMeterY(image.dotsPerMeterX());
  return image;
}

void checkFigureName(const std::filesystem::path& file) {
  if (std::ranges::count(std::array{".png", ".svg", ".pdf"}, lowerCase(file.extension().string())) == 0) {
    throw InputError{
        fmt::format("cannot export to {}: its name must end in .png, .svg or .pdf", file.string())};
  }
}

Encoder exportFigure(const Chart& chart, const FigureFormat& format, const std::filesystem::path& file) {
  checkFigureName(file);
  QImage trial{1, 1, QImage::Format_RGB32};
  QPainter painter{&trial};
  const QString excuse = paintChart(painter, {0, 0, 900, 600}, chart).excuse;
  if (!excuse.isEmpty()) throw InputError{"there is nothing to export. " + excuse.toStdString()};
  const std::string suffix = lowerCase(file.extension().string());
  if (suffix == ".png") return encodePng(chart, format);
  QBuffer buffer;
  buffer.open(QIODevice::WriteOnly);
  if (suffix == ".svg") {
    QSvgGenerator svg{QSvgGenerator::SvgVersion::Svg11};
    svg.setOutputDevice(&buffer);
    svg.setSize(format.pixels);
    svg.setViewBox(QRect{{}, format.pixels});
    svg.setResolution(format.dpi);
    svg.setTitle("Breakeven");
    svg.setDescription(qs(chart.headline()));
    Outlines outlined{svg};
    paintFigure(outlined, chart, format);
  } else {
    QPdfWriter pdf{&buffer};
    pdf.setResolution(format.dpi);
    pdf.setPageSize(
        QPageSize{QSizeF{format.pixels} / format.dpi, QPageSize::Inch, {}, QPageSize::ExactMatch});
    pdf.setPageMargins({});
    pdf.setCreator("Breakeven");
    paintFigure(pdf, chart, format);
  }
  return [bytes = buffer.data()] { return bytes.toStdString(); };
}

}  // namespace breakeven::ui
