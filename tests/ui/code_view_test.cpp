#include "core/formats/run_file.hpp"
#include "core/system/file_io.hpp"
#include "core/system/system.hpp"
#include "tests/support/nvrtc.hpp"
#include "tests/support/window.hpp"
#include "ui/charts/code.hpp"
#include "ui/charts/page.hpp"
#include "ui/common/combo.hpp"

namespace breakeven::testing {
namespace {

class CodeView : public Window {
 protected:
  void SetUp() override {
    Window::SetUp();
    if (!std::filesystem::exists(system::moduleFile("nvrtc"))) GTEST_SKIP() << "this build has no NVRTC";
    useRecording();
    QTest::keyClick(&window, Qt::Key_D, Qt::ControlModifier);
    ASSERT_TRUE(finish());
  }

  void choosePath(const QString& list, const QString& path) {
    auto& combo = named<QComboBox>(list);
    combo.setCurrentIndex(combo.findData(path));
    Q_EMIT combo.activated(combo.currentIndex());
    ASSERT_TRUE(finish());
    chart.repaint();
  }
};

TEST_F(CodeView, OpensOnATeachingKernelAndFollowsTheSliderAndTheMouse) {
  EXPECT_TRUE(mentions(chart.chart().headline(), "No line stands out"));
  choosePath("Path to take apart", "gpu-resident:uncoalesced");
  EXPECT_EQ(chart.chart().headline(), "Line 9: the load from a[] touches 32 sectors where 4 would do");
  session.setFocus(16);
  ASSERT_TRUE(finish());
  EXPECT_TRUE(mentions(chart.chart().headline(), "touches 16 sectors where 2 would do"));
  EXPECT_TRUE(mentions(chart.chart().details(), "at n = 16, where its result is right"));

  chart.repaint();
  const auto& spots = chart.plot().hotspots;
  const auto store = std::ranges::find(spots, CodeLine{"uncoalesced.cu", 10}, &ui::Hotspot::line);
  ASSERT_NE(store, spots.end());
  QTest::mouseClick(&chart, Qt::LeftButton, {}, store->area.center().toPoint());
  EXPECT_EQ(ui::CodeSubject{chart.chart()}.line.number, 10);
  QTest::keyClick(&chart, Qt::Key_Up);
  EXPECT_EQ(ui::CodeSubject{chart.chart()}.line.number, 9);

  choosePath("Kernel to compare with", "gpu-resident:naive");
  EXPECT_EQ(chart.chart().headline(), "What changes from “naive” to “uncoalesced”");
  EXPECT_FALSE(mentions(ui::captionFor(chart.chart()), "GPU with copies")) << "it is not drawn";
  session.setFocus(1024);
  choosePath("Path to take apart", "gpu-resident");
  EXPECT_TRUE(mentions(chart.chart().headline(), "cuBLAS does this work, and it has no source"));
  choosePath("Path to take apart", "cpu-parallel");
  EXPECT_EQ(chart.chart().headline(), "The CPU's source");
}

TEST_F(CodeView, InAHallShortCodeGrowsAndItsLinesStayClickable) {
  window.resize(1600, 900);
  const auto heightOfLine = [&] {
    chart.repaint();
    return chart.plot().hotspots.at(0).area.height();
  };
  session.look([](ui::Viewpoint& view) { view.veiled = true; });
  const double usual = heightOfLine();
  chart.setBold(true);
  EXPECT_GT(heightOfLine(), 1.5 * usual);
  const ui::Hotspot last = chart.plot().hotspots.back();
  QTest::mouseClick(&chart, Qt::LeftButton, {}, last.area.center().toPoint());
  EXPECT_EQ(session.view().line, last.line);
}

TEST_F(CodeView, ASavedRunIsCountedWithoutBeingMeasured) {
  const breakeven::Run saved = parseRun(toJson(session.run()), session.catalogue());
  session.show(saved, {.name = "saved.breakeven"});
  ASSERT_TRUE(finish());
  EXPECT_EQ(chart.chart().inspections.front().files.at(0).name, "naive.cu");
  EXPECT_EQ(session.run().points, saved.points);
  EXPECT_TRUE(session.showsFile());
}

TEST_F(CodeView, ACopyIsShownAtEachSaveAndNoRunKeepsItsCode) {
  if (const auto problem = nvrtcProblem()) GTEST_SKIP() << *problem;
  choosePath("Path to take apart", "gpu-resident:tiled");
  const auto file = scratch / "mine.cu";
  answerDialogs(file);
  const auto buttons = window.findChildren<QPushButton*>();
  (*std::ranges::find(buttons, "Edit a copy…", &QPushButton::text))->click();
  ASSERT_TRUE(finish());
  EXPECT_TRUE(mentions(chart.chart().headline(), "No line stands out"));

  std::string code = readFile(file, kLargestKernel);
  writeAtomically(file, code.erase(code.rfind("__syncthreads();"), 16));
  ASSERT_TRUE(until([&] { return chart.chart().headline().ends_with("the kernel has a race"); }));
  EXPECT_FALSE(mentions(toJson(session.run()), "__shared__"));

  writeAtomically(file, "\nint one = two;\n" + code);
  ASSERT_TRUE(until([&] { return chart.chart().headline() == "Line 2: the kernel does not compile"; }));
  EXPECT_EQ(chart.chart().details(), "On line 2, identifier \"two\" is undefined.");
}

}  // namespace
}  // namespace breakeven::testing
