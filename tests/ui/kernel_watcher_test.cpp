// Following the saves of a user's kernel, through the real window.

#include "core/formats/kernel_file.hpp"
#include "core/system/file_io.hpp"
#include "tests/support/nvrtc.hpp"
#include "tests/support/window.hpp"

namespace breakeven::testing {
namespace {

class WatchedKernel : public Window {};

TEST_F(WatchedKernel, EachSaveOfAKernelIsCompiledAndAnErrorKeepsTheData) {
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

TEST_F(WatchedKernel, ASaveThatRaisesNoFileEventIsSeen) {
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

TEST_F(WatchedKernel, AKernelThatIsDeletedIsMissedUntilItIsBack) {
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

}  // namespace
}  // namespace breakeven::testing
