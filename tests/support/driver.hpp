#pragma once

// Drives the real window, on this machine's real CPU and GPU, through mouse and keyboard events.

#include <QAbstractButton>
#include <QAbstractItemView>
#include <QApplication>
#include <QLabel>
#include <QSettings>
#include <QTemporaryDir>
#include <QTest>

#include "core/sources/local_source.hpp"
#include "kernels/host/catalogue.hpp"
#include "kernels/host/local_bench.hpp"
#include "ui/application.hpp"
#include "ui/main_window.hpp"

namespace breakeven::testing {

/// An application that needs no display and leaves the user's settings alone.
class Application {
 public:
  Application(int& argc, char** argv) {
    qputenv("QT_QPA_PLATFORM", "offscreen");
    application_ = ui::startApplication(argc, argv);
    QSettings::setDefaultFormat(QSettings::IniFormat);
    QSettings::setPath(QSettings::IniFormat, QSettings::UserScope, settings_.path());
  }

 private:
  QTemporaryDir settings_;
  std::unique_ptr<QApplication> application_;
};

class Driver {
 public:
  explicit Driver(QSize size = {1600, 900}) {
    window.resize(size);
    window.show();
  }

  /// Finds a widget as a screen reader would.
  template <class Widget>
  Widget& named(const QString& name) {
    for (auto* widget : window.findChildren<Widget*>()) {
      if (widget->accessibleName() == name || widget->objectName() == name) return *widget;
    }
    throw std::logic_error{"no widget is named " + name.toStdString()};
  }

  /// Runs the event loop, without the sleeps of QTest's waits, until the condition holds or a minute is over.
  static bool until(const std::function<bool()>& condition) {
    QTimer tick;
    tick.start(20);
    for (const double deadline = now() + 60; !condition() && now() < deadline;)
      QApplication::processEvents(QEventLoop::WaitForMoreEvents);
    QApplication::processEvents();
    return condition();
  }

  bool finish() {
    return until([this] { return session.progress().finished; });
  }

  [[nodiscard]] bool measured(std::int64_t size) const {
    return std::ranges::any_of(session.run().points, [&](const Point& point) {
      return point.ok() && point.origin == Origin::Measured && session.run().sizeOf(point) == size;
    });
  }

  std::string text(const QString& label) { return named<QLabel>(label).text().toStdString(); }
  void click(const QString& button) { QTest::mouseClick(&named<QAbstractButton>(button), Qt::LeftButton); }

  void choose(const QString& combo, const QString& item) {
    auto& box = named<QComboBox>(combo);
    box.showPopup();
    box.view()->setCurrentIndex(box.model()->index(box.findText(item), 0));
    QTest::keyClick(box.view(), Qt::Key_Return);
  }

  static void type(QWidget& field, const QString& text) {
    QTest::keyClick(&field, Qt::Key_A, Qt::ControlModifier);
    QTest::keyClicks(&field, text);
    QTest::keyClick(&field, Qt::Key_Return);
  }

  static QPoint on(const ui::LogSlider& slider, double value) {
    return QPointF{slider.positionOf(value), slider.height() / 2.0}.toPoint();
  }

  LocalBench bench;
  Recordings recordings{embeddedRecordings(), catalogue()};
  LocalSource source{catalogue(), bench, recordings};
  ui::MainWindow window{catalogue(), source, recordings};
  ui::Session& session = window.session();
};

}  // namespace breakeven::testing
