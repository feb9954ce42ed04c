#include "ui/panels/progress_strip.hpp"

#include <QHBoxLayout>
#include <QProgressBar>
#include <QTimer>

#include "ui/common/text.hpp"

namespace breakeven::ui {
namespace {

std::string statusOf(const Session& session) {
  const auto& points = session.run().points;
  const Progress& progress = session.progress();
  std::vector<std::string> parts;
  if (!session.recoveredFile().isEmpty()) {
    parts.emplace_back("Recovered run");
  } else if (session.showsFile()) {
    parts.emplace_back("From a file");
  } else if (session.paused() || progress.finished) {
    parts.emplace_back(session.paused() ? "Paused; Ctrl+P goes on" : "Done");
  } else {
    parts.push_back(
        progress.activity +
        (progress.planned > 0 ? fmt::format(" · {} of {} sizes", progress.done, progress.planned) : "…"));
    parts.front().front() = static_cast<char>(std::toupper(parts.front().front()));
  }
  const auto count = [&](const auto& test, std::string_view what) {
    if (const auto n = std::ranges::count_if(points, test); n > 0)
      parts.push_back(fmt::format("{} {}", n, what));
  };
  count([](const Point& point) { return point.timing.samples > 0 && point.origin <= Origin::Recorded; },
        session.request().abilities().verifies ? "points with verified results"
                                               : "points measured, not verified");
  count([](const Point& point) { return point.ok() && point.origin == Origin::Modelled; }, "modelled");
  count([](const Point& point) { return point.ok() && point.origin == Origin::Imported; },
        "imported points on show");
  count(&Point::marked, "noisy or slowed down (hollow markers)");
  count([](const Point& point) { return !point.ok() && !point.faulty(); }, "left out (×)");
  count(&Point::faulty, "FAILED OR WRONG: see the table");
  return fmt::format("{}", fmt::join(parts, " · "));
}

/// It names the file that was last saved, for some seconds.
QWidget* makeReceipt(Session& session) {
  auto* receipt = oneLine("notice");
  receipt->setObjectName("receipt");
  auto* shown = new QTimer{receipt};
  shown->setSingleShot(true);
  QObject::connect(shown, &QTimer::timeout, receipt, &QLabel::clear);
  QObject::connect(&session, &Session::saved, receipt, [receipt, shown](const QString& file) {
    receipt->setText("Saved " + receipt->fontMetrics().elidedText(file, Qt::ElideMiddle, 240));
    shown->start(std::chrono::seconds{6});
  });
  return receipt;
}

}  // namespace

QWidget* makeProgressStrip(Session& session) {
  auto* layout = new QHBoxLayout{new QWidget};
  layout->setContentsMargins({});
  auto* bar = new QProgressBar;
  auto* status = oneLine("muted");
  bar->setAccessibleName("Progress");
  bar->setTextVisible(false);
  bar->setFixedWidth(160);
  status->setObjectName("status");
  status->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
  layout->addWidget(bar);
  layout->addWidget(status, 1);
  layout->addWidget(makeReceipt(session));
  const auto refresh = [&session, bar, status] {
    const Progress& progress = session.progress();
    // A progress bar would repaint the whole window on the spot, before the layout has caught up.
    bar->setUpdatesEnabled(false);
    if (!session.paused())
      bar->setValue(
          progress.finished ? 100 : static_cast<int>(100.0 * progress.done / std::max(progress.planned, 1)));
    bar->setUpdatesEnabled(true);
    status->setText(qs(statusOf(session)));
  };
  QObject::connect(&session, &Session::runChanged, bar, refresh);
  refresh();
  return layout->parentWidget();
}

}  // namespace breakeven::ui
