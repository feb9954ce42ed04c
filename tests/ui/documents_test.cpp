// Pasting, opening and exporting, through the real window.

#include <QClipboard>
#include <QDialog>

#include "core/formats/png_runs.hpp"
#include "core/formats/run_file.hpp"
#include "core/import/open.hpp"
#include "core/system/file_io.hpp"
#include "tests/support/window.hpp"
#include "ui/charts/export.hpp"
#include "ui/charts/page.hpp"
#include "ui/common/text.hpp"

namespace breakeven::testing {
namespace {

class Documents : public Window {};

TEST_F(Documents, APastedTableAsksForItsUnit) {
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

TEST_F(Documents, APngKeepsNamesInAnyScript) {
  for (const std::string name : {"Größe", "размер"}) {
    const auto run = parseAny(name + ",cpu_ms\n1,2\n", "a", session.catalogue());
    QImage image{1, 1, QImage::Format_RGB32};
    image.setText(ui::qs(pngKeyOf(0)), '\n' + ui::qs(toJson(run)));
    ASSERT_TRUE(image.save(ui::qs((scratch / "a.png").string())));
    EXPECT_EQ(openRun(scratch / "a.png", session.catalogue()).sizeLabel, name);
  }
}

TEST_F(Documents, TheReadingCanBeChangedAfterwards) {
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

TEST_F(Documents, APngCarriesItsRunsAndDroppedFilesAreOverlaid) {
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

TEST_F(Documents, AWholeClassLeavesMostOfASmallChartToItsCurves) {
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

TEST_F(Documents, EveryViewExportsInEveryFormat) {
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

}  // namespace
}  // namespace breakeven::testing
