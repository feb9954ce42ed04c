// Advice, views and sources, through the real window.

#include <QClipboard>
#include <QSlider>

#include "core/analysis/map.hpp"
#include "core/system/file_io.hpp"
#include "tests/support/window.hpp"

namespace breakeven::testing {
namespace {

class Exploring : public Window {};

TEST_F(Exploring, ShowMeAppliesTheAdviceWithTheOldCurvePinned) {
  useRecording();
  EXPECT_TRUE(mentions(text("why"), "Copies take"));
  click("show-me");
  ASSERT_TRUE(finish());
  EXPECT_TRUE(mentions(text("headline"), "with its data resident"));
  EXPECT_EQ(session.pins().at(0).before, std::vector{Path{Route::GpuCopies}});
  EXPECT_FALSE(curveOf(session.pins().at(0).run, {Route::CpuParallel}).empty())
      << "a speed-up needs its baseline";
}

TEST_F(Exploring, AModelsMapHasNoStrayRowOrSaysWhatTheModelLacks) {
  useRecording();
  choose("Source of the GPU times", "Tesla T4 (what if)");
  const auto showMapOf = [&](const char* workload) {
    session.begin(findWorkload(session.catalogue(), workload).request());
    QTest::keyClick(&window, Qt::Key_8, Qt::ControlModifier);
    ASSERT_TRUE(finish());
    chart.repaint();
  };
  showMapOf("convolution");
  const std::vector<MapRow> rows = mapOf(session.workload(), session.run());
  EXPECT_GT(rows.size(), 2);
  for (const MapRow& row : rows) EXPECT_GT(row.verdict.duels.size(), 1) << row.value;
  EXPECT_FALSE(mentions(chart.chart().details(), "break even")) << "the CPU wins all over";
  showMapOf("histogram");
  EXPECT_TRUE(mentions(chart.plot().excuse.toStdString(), "the model has no atomics that meet this often"));
}

TEST_F(Exploring, APinErasesNothingOfAModelledChart) {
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

TEST_F(Exploring, TheLadderMeasuresWhatItNeedsAndCopiesASentence) {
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

TEST_F(Exploring, AWhatIfSliderMovesTheCurvesBeforeItReturns) {
  choose("Source of the GPU times", "Tesla T4 (what if)");
  const auto copies = [&] { return session.run().find({Route::GpuCopies}, 1024); };
  ASSERT_TRUE(until([&] { return copies() != nullptr; }));
  const double before = copies()->timing.median;
  QTest::keyClick(&named<QSlider>("What if: Bus"), Qt::Key_Home);
  EXPECT_GT(copies()->timing.median, before * 1.5);
  EXPECT_TRUE(mentions(text("provenance"), "Tesla T4 with PCIe 1, modelled"));
}

TEST_F(Exploring, AMeshKeepsItsFolderToItselfAndTheModelDeclinesIt) {
  writeAtomically(scratch / "a.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
  choose("Source of the GPU times", "Tesla T4 (what if)");
  choose("Workload", "Ray tracer");
  session.edit([&](Request& request) { request.settings["mesh"] = (scratch / "a.obj").string(); });
  EXPECT_EQ(choice(session.run().request.settings, "mesh"), "a.obj");
  session.setWhatIf({.infinite = true});
  EXPECT_TRUE(mentions(session.run().points.back().reason, "no way to read your file"));
}

TEST_F(Exploring, ConnectsThroughALauncherAndRemembersIt) {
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

TEST_F(Exploring, EveryViewThatIsOfferedWorksWithTheRecordingsCpu) {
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

}  // namespace
}  // namespace breakeven::testing
