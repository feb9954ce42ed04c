// Lessons, sources, pins and exports, through the real window.

#include <QClipboard>
#include <QDialog>
#include <QDropEvent>
#include <QMimeData>
#include <QPlainTextEdit>
#include <QSlider>
#include <QStandardPaths>

#include "core/formats/kernel_file.hpp"
#include "core/formats/png_runs.hpp"
#include "core/formats/run_file.hpp"
#include "core/import/open.hpp"
#include "core/system/file_io.hpp"
#include "core/system/system.hpp"
#include "tests/support/nvrtc.hpp"
#include "tests/support/window.hpp"
#include "ui/charts/code.hpp"
#include "ui/charts/export.hpp"
#include "ui/charts/hand_in.hpp"
#include "ui/charts/page.hpp"
#include "ui/common/text.hpp"
#include "ui/dialogs/lesson_editor.hpp"

namespace breakeven::testing {
namespace {

class Classroom : public Window {
 protected:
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
};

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

TEST_F(Classroom, ShowMeAppliesTheAdviceWithTheOldCurvePinned) {
  useRecording();
  EXPECT_TRUE(mentions(text("why"), "Copies take"));
  click("show-me");
  ASSERT_TRUE(finish());
  EXPECT_TRUE(mentions(text("headline"), "with its data resident"));
  EXPECT_EQ(session.pins().at(0).before, std::vector{Path{Route::GpuCopies}});
  EXPECT_FALSE(curveOf(session.pins().at(0).run, {Route::CpuParallel}).empty())
      << "a speed-up needs its baseline";
}

TEST_F(Classroom, APinErasesNothingOfAModelledChart) {
  useRecording();
  QTest::keyClick(&window, Qt::Key_K, Qt::ControlModifier);
  session.edit([](Request& request) { request.gpu = "rtx-4060"; });
  ASSERT_TRUE(finish());
  // On a black ground, whatever is painted over in the colour of the usual ground shows.
  QImage image{900, 600, QImage::Format_RGB32};
  image.fill(Qt::black);
  QPainter painter{&image};
  const ui::Chart figure = chart.figure();
  ui::paintChart(painter, image.rect(), figure);
  const std::span pixels{reinterpret_cast<const QRgb*>(image.constBits()), std::size_t{900} * 600};
  EXPECT_LT(std::ranges::count(pixels, figure.theme.surface.rgb()), 4000);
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

TEST_F(Classroom, TheLadderMeasuresWhatItNeedsAndCopiesASentence) {
  useRecording();
  const auto paths = session.request().paths;
  QTest::keyClick(&window, Qt::Key_6, Qt::ControlModifier);
  type(named<QLineEdit>("Time for input and output"), "2 s");
  ASSERT_TRUE(finish());

  for (auto* button : window.findChildren<QPushButton*>()) {
    if (button->text() == "Copy the sentence") button->click();
  }
  const std::string copied = QApplication::clipboard()->text().toStdString();
  for (const char* part : {"copies included", "an assumed 2 s of I/O", "H100", "recorded"})
    EXPECT_TRUE(mentions(copied, part));
  QTest::keyClick(&window, Qt::Key_1, Qt::ControlModifier);
  EXPECT_EQ(session.run().request.paths, paths);
}

TEST_F(Classroom, AWhatIfSliderMovesTheCurvesBeforeItReturns) {
  choose("Source of the GPU times", "Tesla T4 (what if)");
  const auto copies = [&] { return session.run().find({Route::GpuCopies}, 1024); };
  ASSERT_TRUE(until([&] { return copies() != nullptr; }));
  const double before = copies()->timing.median;
  QTest::keyClick(&named<QSlider>("What if: Bus"), Qt::Key_Home);
  EXPECT_GT(copies()->timing.median, before * 1.5);
  EXPECT_TRUE(mentions(text("provenance"), "Tesla T4 with PCIe 1, modelled"));
}

TEST_F(Classroom, AMeshKeepsItsFolderToItselfAndTheModelDeclinesIt) {
  writeAtomically(scratch / "a.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
  choose("Source of the GPU times", "Tesla T4 (what if)");
  choose("Workload", "Ray tracer");
  session.edit([&](Request& request) { request.settings["mesh"] = (scratch / "a.obj").string(); });
  EXPECT_EQ(choice(session.run().request.settings, "mesh"), "a.obj");
  session.setWhatIf({.infinite = true});
  EXPECT_TRUE(mentions(session.run().points.back().reason, "no way to read your file"));
}

TEST_F(Classroom, ConnectsThroughALauncherAndRemembersIt) {
  const QString launcher = QString{"'%1/breakeven-cli'"}.arg(QApplication::applicationDirPath());
  const QString failing = QString{"'%1/puppet' exit 1"}.arg(QApplication::applicationDirPath());
  choose("Source of the GPU times", "Connect to another machine…");
  type(*named<QComboBox>("Launcher").lineEdit(), failing);
  ASSERT_TRUE(finish());
  EXPECT_TRUE(mentions(message("Problem"), "The launcher ended before"));
  QApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
  choose("Source of the GPU times", "Connect to another machine…");
  EXPECT_EQ(named<QComboBox>("Launcher").currentText(), failing);
  type(*named<QComboBox>("Launcher").lineEdit(), launcher);
  ASSERT_TRUE(until([&] { return measured(64); })) << message("Problem");
  session.setFocus(77);
  EXPECT_TRUE(until([&] { return measured(77); }));
  session.setPaused(true);
  EXPECT_TRUE(finish());
  EXPECT_EQ(message("Problem"), "");
  EXPECT_TRUE(named<QComboBox>("Source of the GPU times").currentText().endsWith("(remote)"));
}

TEST_F(Classroom, APastedTableAsksForItsUnit) {
  QApplication::clipboard()->setText("n\tcpu\t<i>gpu</i>\n10\t1\t5\n1000\t90\t6\n");
  QTimer answer;
  QObject::connect(&answer, &QTimer::timeout, [] {
    if (auto* dialog = qobject_cast<QDialog*>(QApplication::activeModalWidget())) dialog->accept();
  });
  answer.start(10);
  QTest::keyClick(&window, Qt::Key_V, Qt::ControlModifier);
  ASSERT_TRUE(opened());
  EXPECT_TRUE(mentions(text("headline"), "“<i>gpu</i>” beats the CPU from somewhere between n"));
  EXPECT_EQ(session.run().points.at(0).timing.median, 1e-3);
  choose("Workload", "Sum");
  EXPECT_TRUE(until([&] { return measured(256); }));
}

TEST_F(Classroom, APngKeepsNamesInAnyScript) {
  for (const std::string name : {"Größe", "размер"}) {
    const auto run = parseAny(name + ",cpu_ms\n1,2\n", "a", session.catalogue());
    QImage image{1, 1, QImage::Format_RGB32};
    image.setText(ui::qs(pngKeyOf(0)), '\n' + ui::qs(toJson(run)));
    ASSERT_TRUE(image.save(ui::qs((scratch / "a.png").string())));
    EXPECT_EQ(openRun(scratch / "a.png", session.catalogue()).sizeLabel, name);
  }
}

TEST_F(Classroom, TheReadingCanBeChangedAfterwards) {
  window.files().paste("n,plain_ms,tiled_ms\n10,5,1\n1000,90,6\n");
  ASSERT_TRUE(opened());
  EXPECT_TRUE(mentions(text("headline"), "“tiled” beats “plain”"));
  QTimer::singleShot(0, [this] {
    auto& role = named<QComboBox>("Role of plain_ms");
    role.setCurrentText("CPU's time");
    Q_EMIT role.activated(role.currentIndex());
    qobject_cast<QDialog*>(role.window())->accept();
  });
  window.files().reread();
  EXPECT_TRUE(until([&] { return session.request().paths.front().route == Route::CpuSingle; }));
}

TEST_F(Classroom, APngCarriesItsRunsAndDroppedFilesAreOverlaid) {
  useRecording();
  const auto shown = session.run();
  for (const char* name : {"a.breakeven", "b.breakeven"}) saveRun(shown, scratch / name);
  drop({scratch / "gone.png", scratch / "a.breakeven", scratch / "b.breakeven"});
  ASSERT_TRUE(opened());
  EXPECT_TRUE(mentions(message("Problem"), "gone.png: No such file"));
  writeAtomically(scratch / "both.png", ui::exportFigure(chart.figure(), {}, "both.png")());
  click("launch-overhead");
  drop({scratch / "both.png"});
  ASSERT_TRUE(opened());
  EXPECT_TRUE(session.run() == shown);
  ASSERT_EQ(session.pins().size(), 1);
  EXPECT_EQ(session.pins()[0].name, "b");
  EXPECT_EQ(chart.figure().name, "a");
}

TEST_F(Classroom, AWholeClassLeavesMostOfASmallChartToItsCurves) {
  useRecording();
  const auto heightOfPlot = [&] {
    QImage image{700, 330, QImage::Format_RGB32};
    QPainter painter{&image};
    return ui::paintChart(painter, image.rect(), chart.figure()).area.height();
  };
  const double alone = heightOfPlot();
  for (int student = 1; student <= 30; ++student) {
    session.pin({QString::number(student), session.workload(), session.run()});
    EXPECT_GT(heightOfPlot(), 0.55 * alone) << student;
  }
  EXPECT_LT(heightOfPlot(), alone);
}

TEST_F(Classroom, EveryViewThatIsOfferedWorksWithTheRecordingsCpu) {
  useRecording();
  for (const WorkloadInfo& workload : catalogue()) {
    session.begin(workload.request());
    const auto expectChart = [&](const std::string& what) {
      ASSERT_TRUE(finish());
      chart.repaint();
      EXPECT_EQ(chart.plot().excuse.toStdString(), "") << workload.id << ": " << what;
    };
    for (const char key : std::string_view{"123456780"}) {
      QTest::keyClick(&window, key, Qt::ControlModifier);
      expectChart(std::string{id(session.view().kind)});
      if (session.view().kind != ChartKind::Map) continue;
      for (const Parameter* across : session.mapParameters()) {
        session.edit([&](Request& request) { request.across = across->id; });
        expectChart("a map over " + across->id);
      }
    }
  }
}

TEST_F(Classroom, EveryViewExportsInEveryFormat) {
  useRecording();
  for (const ChartKind kind : allOf<ChartKind>()) {
    if (kind == ChartKind::Map) session.begin(findWorkload(catalogue(), "vector-add").request());
    if (kind == ChartKind::Picture) session.begin(findWorkload(catalogue(), "raytrace").request());
    session.look([&](ui::Viewpoint& view) { view.kind = kind; });
    ASSERT_TRUE(finish());
    ASSERT_EQ(session.view().kind, kind);
    for (const auto& [name, start] : {std::pair{"a.png", "\x89PNG"}, {"a.SVG", "<?xml"}, {"a.pdf", "%PDF"}}) {
      EXPECT_TRUE(
          ui::exportFigure(chart.figure(), ui::parseFigureFormat("column"), name)().starts_with(start))
          << id(kind);
    }
  }
  EXPECT_TRUE(mentions(ui::reportOf(chart.figure()), "/Count 2"));
  QTest::keyClick(&window, Qt::Key_C, Qt::ControlModifier | Qt::ShiftModifier);
  EXPECT_EQ(QApplication::clipboard()->image().size(), QSize(1920, 1080));
}

TEST_F(Classroom, EachSaveOfAKernelIsCompiledAndAnErrorKeepsTheData) {
  if (const auto problem = nvrtcProblem()) GTEST_SKIP() << *problem;
  type(named<QLineEdit>("Largest size"), "128");
  const std::string starter{starterKernel(session.workload())};
  writeAtomically(scratch / "mine.cu", starter);
  window.kernel().pick(QString::fromStdString((scratch / "mine.cu").string()));
  ASSERT_TRUE(finish());
  EXPECT_TRUE(mentions(message("Notice"), "mine.cu"));
  const bool live = session.run().request.gpu == kGpuLive;
  for (const auto& [line, cause] : {std::pair{"oops", "mine.cu(9): error"},
                                    {"__nanosleep(1); c[-(1LL << 40)] = 0;", live ? "mine.cu crashed" : ""},
                                    {"", ""}}) {
    const std::string saved = std::string{starter}.insert(starter.find("float sum"), line + std::string{" "});
    writeAtomically(scratch / "mine.cu", saved);
    ASSERT_TRUE(until([&] { return session.request().kernel.value_or(OwnKernel{}).source == saved; }) &&
                finish());
    EXPECT_TRUE(*cause == 0 ? ::testing::AssertionResult{message("Problem").empty()}
                            : mentions(message("Problem"), cause));
    EXPECT_TRUE(measured(64));
    EXPECT_EQ(session.pins().size(), live ? 1 : 0);
  }
  EXPECT_EQ(session.run().find(parsePath(":own"), 64)->ok(), live);
}

TEST_F(Classroom, ASaveThatRaisesNoFileEventIsSeen) {
  const std::string starter{starterKernel(session.workload())};
  writeAtomically(scratch / "mine.cu", starter + "// a");
  QFile file{QString::fromStdString((scratch / "mine.cu").string())};
  ASSERT_TRUE(file.open(QIODevice::ReadWrite));
  uchar* mapped = file.map(0, file.size());
  window.kernel().pick(file.fileName());
  // A write through a mapping raises none, as a save from Windows raises none under WSL2.
  mapped[file.size() - 1] = 'b';
  EXPECT_TRUE(until([&] { return session.request().kernel.value_or(OwnKernel{}).source.ends_with("// b"); }));
}

TEST_F(Classroom, AKernelThatIsDeletedIsMissedUntilItIsBack) {
  if (const auto problem = nvrtcProblem()) GTEST_SKIP() << *problem;
  type(named<QLineEdit>("Largest size"), "32");
  const std::string starter{starterKernel(session.workload())};
  writeAtomically(scratch / "mine.cu", starter);
  window.kernel().pick(QString::fromStdString((scratch / "mine.cu").string()));
  ASSERT_TRUE(finish());
  std::filesystem::remove(scratch / "mine.cu");
  ASSERT_TRUE(until([&] { return !message("Problem").empty(); }));
  EXPECT_TRUE(mentions(message("Problem"), "mine.cu"));
  writeAtomically(scratch / "mine.cu", starter);
  EXPECT_TRUE(until([&] { return message("Problem").empty(); }));
}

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
