// Playing and writing lessons, through the real window.

#include <QPlainTextEdit>

#include "core/system/system.hpp"
#include "tests/support/window.hpp"
#include "ui/charts/code.hpp"
#include "ui/charts/hand_in.hpp"
#include "ui/dialogs/lesson_editor.hpp"

namespace breakeven::testing {
namespace {

class Classroom : public Window {};

TEST_F(Classroom, ALessonHidesTheAnswerTakesAGuessAndRevealsIt) {
  useRecording();
  QTest::keyClick(&window, Qt::Key_2, Qt::AltModifier);
  ASSERT_TRUE(finish());
  EXPECT_EQ(text("headline"), "What do you predict?");
  EXPECT_FALSE(named<QLabel>("winner").isVisible());
  for (const auto& spot : chart.plot().hotspots)
    EXPECT_TRUE(spot.point == nullptr || !onGpu(spot.point->path.route));
  QTest::mouseClick(&chart, Qt::LeftButton, {},
                    QPointF{chart.plot().xOf(7e7), chart.plot().area.center().y()}.toPoint());
  QTest::keyClick(&window, Qt::Key_F5);
  QTest::keyClick(&window, Qt::Key_Right);
  ASSERT_TRUE(finish());
  EXPECT_TRUE(mentions(text("lesson-text"), "which is right"));
  EXPECT_TRUE(mentions(text("headline"), "VRAM cliff"));
  EXPECT_FALSE(named<QWidget>("Controls").isVisible());
  for (int step = 0; step < 2; ++step) {
    QTest::keyClick(&window, Qt::Key_PageDown);
    ASSERT_TRUE(finish());
  }
  EXPECT_EQ(session.pins().size(), 1);
}

TEST_F(Classroom, ALineAndAFactorAreAskedAndTheFirstAnswersAreHandedIn) {
  if (!std::filesystem::exists(system::moduleFile("nvrtc"))) GTEST_SKIP() << "this build has no NVRTC";
  const auto step = [&](const char* button) {
    click(button);
    ASSERT_TRUE(finish());
  };
  useRecording();
  step("lesson-coalescing");
  EXPECT_TRUE(
      mentions(refusal([&] { ui::handInOf(window.player(), chart.figure()); }), "nothing to hand in"));
  EXPECT_TRUE(ui::CodeSubject{chart.chart()}.wastes.empty());
  for (int line = 0; line < 2; ++line) QTest::keyClick(&chart, Qt::Key_Down);
  step("Next step");
  EXPECT_TRUE(mentions(text("lesson-text"), ", but it is line 9."));
  step("Next step");
  click("guess-7");
  step("Next step");
  EXPECT_TRUE(
      mentions(text("lesson-text"), "You guessed 1,000×, but at n = 2,048, “GPU resident: naive” is"));

  step("Previous step");
  click("guess-2");
  step("Next step");
  EXPECT_TRUE(mentions(text("lesson-text"), "You guessed 5×"));
  const auto& results = window.player().results();
  EXPECT_TRUE(mentions(results.at(0).guess, "but it is line 9."));
  EXPECT_TRUE(mentions(results.at(2).guess, "You guessed 1,000×"));
  EXPECT_TRUE(mentions(results.at(2).origin, "recorded"));
  EXPECT_TRUE(mentions(ui::handInOf(window.player(), chart.figure()), "/Count 1"));
}

TEST_F(Classroom, AStepWhoseClaimFailsSaysSoAndOffersTheRecording) {
  useRecording();
  session.edit([](Request& request) { request.gpu = "t4"; });
  window.player().start(findLesson("launch-overhead", catalogue()), 4);
  ASSERT_TRUE(finish());
  EXPECT_TRUE(mentions(message("Objection"), "does not hold: “Queue, wait once” has no timeline"));
  QTest::mouseClick(named<QFrame>("Objection").findChild<QPushButton*>(), Qt::LeftButton);
  ASSERT_TRUE(finish());
  EXPECT_EQ(session.run().request.gpu, "h100");
  EXPECT_EQ(message("Objection"), "");

  window.player().start(findLesson("divergence", catalogue()), 3);
  session.setFocus(32);
  ASSERT_TRUE(finish());
  EXPECT_TRUE(mentions(message("Objection"), "At this size the text does not hold"));
}

TEST_F(Classroom, AnInstructorSavesViewsAsALesson) {
  useRecording();
  QTest::keyClick(&window, Qt::Key_L, Qt::ControlModifier);
  click("Add the current view");
  click("launch-overhead");
  click("Add the current view");
  named<QPlainTextEdit>("Text of the step").setPlainText("<b>Mine</b> at {size}");
  answerDialogs(scratch / "mine");
  click("Save…");
  drop({scratch / "mine.lesson"});
  EXPECT_EQ(session.request().workload, "gemm");
  click("Next step");
  EXPECT_EQ(text("lesson-text"), "<b>Mine</b> at 32 launches");
}

TEST_F(Classroom, ALessonLeavesTheUsersPinsAlone) {
  useRecording();
  QTest::keyClick(&window, Qt::Key_K, Qt::ControlModifier);
  QTest::keyClick(&window, Qt::Key_2, Qt::AltModifier);
  ASSERT_TRUE(window.player().playing());
  EXPECT_EQ(session.pins().size(), 1);
}

TEST_F(Classroom, ADraftOutlivesAChangeThatItCannotHold) {
  QTest::keyClick(&window, Qt::Key_L, Qt::ControlModifier);
  click("Add the current view");
  named<QPlainTextEdit>("Text of the step").setPlainText("Mine");
  named<QPlainTextEdit>("Text of the step").setPlainText(QString{3000, 'x'});
  EXPECT_TRUE(mentions(text("Warning"), "not kept: step 1: its text is longer"));
  EXPECT_EQ(
      parseLesson(QSettings{}.value("lesson-draft").toString().toStdString(), catalogue()).steps.at(0).text,
      "Mine");
}

TEST(WindowAlone, TwoWindowsKeepALessonDraftEach) {
  const FreshSettings fresh;
  {
    std::array<Driver, 2> drivers;
    for (int count = 1; Driver& driver : drivers) {
      (new ui::LessonEditor{driver.session, driver.window.player(), &driver.window})->show();
      driver.click("Add the current view");
      driver.named<QPlainTextEdit>("Text of the step").setPlainText(QString::number(count++));
    }
  }
  const ui::LessonDrafts drafts{catalogue()};
  ASSERT_EQ(drafts.all(), (std::vector{0, 1}));
  EXPECT_EQ(drafts.read(0).steps.at(0).text, "1");
  EXPECT_EQ(drafts.read(1).steps.at(0).text, "2");
}

}  // namespace
}  // namespace breakeven::testing
