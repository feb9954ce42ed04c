// What a window makes of the one before it.

#include <QClipboard>
#include <QStandardPaths>

#include "tests/support/window.hpp"

namespace breakeven::testing {
namespace {

TEST(WindowAlone, WhatACrashLeftComesBackOnce) {
  const FreshSettings fresh;
  const QDir folder{QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation) + "/unsaved"};
  const auto copies = [&] { return folder.entryList({"*.breakeven"}); };
  QString kept;
  {
    Driver crashing;
    ASSERT_TRUE(Driver::until([&] { return !copies().isEmpty(); }));
    EXPECT_FALSE(Driver{}.session.showsFile()) << "a live window's copy is left alone";
    QFile::copy(folder.filePath(copies().front()), folder.filePath("left.breakeven"));
  }
  {
    Driver next;
    EXPECT_EQ(next.session.fileName(), "from before the crash");
    EXPECT_TRUE(next.measured(16));
    EXPECT_TRUE(mentions(next.text("status"), "Recovered run"));
    kept = next.session.recoveredFile();
  }
  EXPECT_TRUE(copies().isEmpty());
  EXPECT_TRUE(QFile::exists(kept)) << "quitting leaves the only copy";
}

TEST(WindowAlone, DamagedSettingsAreIgnored) {
  for (const char* key :
       {"request", "geometry", "splitter", "chart", "theme", "launchers", "export/size", "lesson-draft"})
    QSettings{}.setValue(key, "{\"format\": \xFF");
  Driver driver;
  EXPECT_TRUE(Driver::until([&] { return driver.measured(16); }));
  ASSERT_TRUE(QTest::qWaitForWindowActive(&driver.window));
  QTest::keyClick(&driver.window, Qt::Key_C, Qt::ControlModifier | Qt::ShiftModifier);
  EXPECT_EQ(QApplication::clipboard()->image().size(), QSize(1920, 1080));
  QTest::keyClick(&driver.window, Qt::Key_L, Qt::ControlModifier);
  EXPECT_EQ(driver.named<QLineEdit>("Title of the lesson").text(), "My lesson");
  driver.choose("Source of the GPU times", "Connect to another machine…");
  EXPECT_TRUE(driver.named<QComboBox>("Launcher").isVisible());
  QSettings{}.clear();
}

}  // namespace
}  // namespace breakeven::testing
