#pragma once

#include <QDialogButtonBox>
#include <QDropEvent>
#include <QFileDialog>
#include <QMimeData>
#include <QPushButton>

#include "tests/support/driver.hpp"
#include "tests/support/messages.hpp"
#include "tests/support/scratch.hpp"

namespace breakeven::testing {

using ui::ChartView;
using ui::LogSlider;

struct FreshSettings {
  FreshSettings() { QSettings{}.clear(); }
};

class Window : public ::testing::Test, FreshSettings, public Driver {
 protected:
  void SetUp() override { ASSERT_TRUE(QTest::qWaitForWindowActive(&window)); }

  /// Everything from the recording: the same on every machine, and there at once.
  void useRecording() {
    session.edit([](Request& request) {
      request.gpu = "h100";
      request.recordedCpu = true;
    });
    ASSERT_TRUE(finish());
    QApplication::processEvents();
  }

  /// Accepts the dialogs that open next, up to one for a file, which gets this name.
  void answerDialogs(const std::filesystem::path& file) {
    QTimer::singleShot(0, &window, [this, file] {
      auto* dialog = qobject_cast<QDialog*>(QApplication::activeModalWidget());
      auto* name = dialog == nullptr ? nullptr : dialog->findChild<QLineEdit*>("fileNameEdit");
      if (name == nullptr) {
        if (dialog != nullptr) dialog->accept();
        return answerDialogs(file);
      }
      name->setText(QString::fromStdString(file.string()));
      QTest::keyClick(name, Qt::Key_Return);
    });
  }

  void throughDialog(Qt::Key key, const std::filesystem::path& file) {
    window.activateWindow();
    ASSERT_TRUE(QTest::qWaitForWindowActive(&window));
    answerDialogs(file);
    QTest::keyClick(&window, key, Qt::ControlModifier);
  }

  void drop(const std::vector<std::filesystem::path>& files) {
    QList<QUrl> urls;
    for (const auto& file : files) urls << QUrl::fromLocalFile(QString::fromStdString(file.string()));
    QMimeData data;
    data.setUrls(urls);
    QDragEnterEvent enter{{9, 9}, Qt::CopyAction, &data, Qt::LeftButton, {}};
    QApplication::sendEvent(&window, &enter);
    QDropEvent event{{9, 9}, Qt::CopyAction, &data, Qt::LeftButton, {}};
    QApplication::sendEvent(&window, &event);
  }

  bool opened() {
    return until([&] { return session.showsFile(); });
  }

  std::string message(const QString& notice) { return shownBy(*named<QFrame>(notice).findChild<QLabel*>()); }

  ChartView& chart = named<ChartView>("Chart");
  Scratch scratch;
};

}  // namespace breakeven::testing
