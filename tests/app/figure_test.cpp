// The plain figure, for papers.

#include <fstream>
#include <regex>

#include "tests/support/programs.hpp"

namespace breakeven::testing {
namespace {

class PlainFigure : public Programs {
 protected:
  void SetUp() override {
    if (!std::filesystem::exists(system::programFolder() / "breakeven"))
      GTEST_SKIP() << "this build has no window";
    ASSERT_EQ(cli("run gemm --gpu h100 --recorded-cpu -o a.breakeven"), 0) << err;
  }

  int exportWith(const std::string& options) {
    return shell("breakeven a.breakeven --plain --export a.svg " + options);
  }
  std::string svg() { return readFile(scratch / "a.svg", 1 << 24); }

  /// In points. A text takes the scale of the last group that opened before it.
  double smallestType(double dpi) {
    const std::string text = svg();
    const std::regex scaleOrSize{R"re(matrix\(([-\d.e]+),([-\d.e]+),|<text[^>]*font-size="([\d.]+)")re"};
    double scale = 0;
    std::vector<double> sizes;
    for (std::sregex_iterator match{text.begin(), text.end(), scaleOrSize}; match != std::sregex_iterator{};
         ++match) {
      if ((*match)[1].matched) scale = std::hypot(std::stod((*match)[1]), std::stod((*match)[2]));
      if ((*match)[3].matched) sizes.push_back(std::stod((*match)[3]) * scale * 72 / dpi);
    }
    return sizes.empty() ? 0 : std::ranges::min(sizes);
  }
};

TEST_F(PlainFigure, HasTheUsersWordsAsTextAndEachCurvesOrigin) {
  ASSERT_EQ(
      exportWith(
          "--export-size column --title 'A <b> & c' --name 'gpu-copies=Ours' --name 'CPU, 1 core=Serial'"),
      0)
      << err;
  for (const char* text : {">A &lt;b&gt; &amp; c<", ">Ours (recorded)<", ">Serial (recorded)<"})
    EXPECT_TRUE(mentions(svg(), text));
  EXPECT_FALSE(mentions(svg(), "Medians of"));
  EXPECT_TRUE(mentions(out, "Medians of"));
  EXPECT_TRUE(mentions(out, "“Ours” times upload"));
  EXPECT_EQ(exportWith("--name gpu=Ours"), 2);
  EXPECT_TRUE(mentions(err, "“GPU with copies”"));
}

TEST_F(PlainFigure, HasNoTypeBelowEightPointsOrIsRefused) {
  for (const std::string view : {"time", "speedup", "throughput", "shares"}) {
    ASSERT_EQ(exportWith("--export-size column --chart " + view), 0) << err;
    EXPECT_GE(smallestType(400), 7.999) << view;
  }
  for (const std::string view : {"ladder", "table"}) {
    ASSERT_EQ(exportWith("--export-size page --chart " + view), 0) << err;
    EXPECT_GE(smallestType(300), 7.999) << view;
    EXPECT_EQ(exportWith("--export-size column --chart " + view), 2);
    EXPECT_TRUE(mentions(err, "with type of 8 pt"));
  }
}

}  // namespace
}  // namespace breakeven::testing
