#include "ui/charts/export.hpp"

#include <QBuffer>
#include <QRegularExpression>

#include "core/analysis/caption.hpp"
#include "core/files/file_io.hpp"
#include "ui/text.hpp"

namespace breakeven::ui {

QSize parseExportSize(const QString& text) {
  const auto match = QRegularExpression{"^(\\d{1,6})[xX×](\\d{1,6})$"}.match(text);
  if (!match.hasMatch())
    throw InputError{fmt::format("'{}' is not an image size; write it like 1920x1080", text.toStdString())};
  const QSize size{match.captured(1).toInt(), match.captured(2).toInt()};
  if (std::min(size.width(), size.height()) < 200 || std::max(size.width(), size.height()) > 8192) {
    throw InputError{
        fmt::format("each side of an image must be from 200 to 8192 pixels, not {}", text.toStdString())};
  }
  return size;
}

QImage renderFigure(const WorkloadInfo& workload, const Run& run, const ChartOptions& options, QSize size) {
  const Theme theme = Theme::of(false);
  const Findings findings = findingsOf(workload, run);
  QImage image{size, QImage::Format_RGB32};
  image.fill(theme.surface);
  QPainter painter{&image};
  // Type keeps its proportion to the picture: the layout is at least 900 by 675 units, whatever the pixels.
  const double scale = std::min(size.width() / 900.0, size.height() / 675.0);
  painter.scale(scale, scale);
  QRectF free = QRectF{QPointF{}, QSizeF{size} / scale}.adjusted(24, 18, -24, -16);

  const auto write = [&](const std::string& text, const QFont& font, const QColor& colour,
                         Qt::Alignment side) {
    QRectF covered;
    painter.setFont(font);
    painter.setPen(colour);
    painter.drawText(free, Qt::TextWordWrap | static_cast<int>(side), qs(text), &covered);
    free.adjust(0, side == Qt::AlignTop ? covered.height() + 6 : 0, 0,
                side == Qt::AlignTop ? 0 : -covered.height() - 6);
  };
  write(findings.headline, fontOf(24, QFont::DemiBold), theme.text, Qt::AlignTop);
  write(fmt::format("{}", fmt::join(findings.details, " ")), fontOf(14), theme.muted, Qt::AlignTop);
  auto caption = captionOf(workload, run);
  std::ranges::move(gapsOf(workload, run), std::back_inserter(caption));
  if (std::ranges::any_of(run.points, [](const Point& point) { return point.noisy || point.throttled; }) &&
      options.kind <= ChartKind::Throughput) {
    caption.emplace_back("Hollow markers are noisy or throttled points.");
  }
  write(fmt::format("{} Made with Breakeven.", fmt::join(caption, " ")), fontOf(11), theme.muted,
        Qt::AlignBottom);
  paintChart(painter, free, {workload, run, findings, theme, options});
  return image;
}

void savePng(const QImage& image, const std::filesystem::path& file) {
  QBuffer buffer;
  if (!image.save(&buffer, "PNG", 80)) throw InputError{"cannot encode the image as PNG"};
  writeAtomically(file, {buffer.data().constData(), static_cast<std::size_t>(buffer.size())});
}

}  // namespace breakeven::ui
