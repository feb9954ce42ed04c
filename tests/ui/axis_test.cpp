#include "ui/charts/axis.hpp"

#include "tests/support/property.hpp"

namespace breakeven::testing {
namespace {

TEST(Axis, HasAFewTicksWithinAnyRange) {
  forAll([] {
    const double low = std::pow(10, static_cast<double>(anyFrom(-90, 60)) / 10);
    const ui::Axis axis{low, low * std::pow(10, static_cast<double>(anyFrom(1, 120)) / 10)};
    const auto ticks = axis.ticks(10);
    RC_ASSERT((!ticks.empty() && ticks.size() <= 10));
    RC_ASSERT((axis.share(ticks.front()) > -0.01 && axis.share(ticks.back()) < 1.01));
  });
}

TEST(Labels, NeverOverlapAndStayPutWhenTheyCan) {
  EXPECT_EQ(ui::spread({10, 50, 52}, 20, 0, 100), (std::vector<double>{10, 41, 61}));
  forAll([] {
    std::vector<double> wanted(static_cast<std::size_t>(anyFrom(1, 12)));
    for (double& position : wanted) position = static_cast<double>(anyFrom(-50, 450));
    std::ranges::sort(wanted);
    const auto placed = ui::spread(wanted, 30, 0, 400);
    RC_ASSERT((placed.front() >= 0 && placed.back() <= 400.001));
    for (std::size_t i = 1; i < placed.size(); ++i) RC_ASSERT(placed[i] - placed[i - 1] > 29.999);
  });
}

}  // namespace
}  // namespace breakeven::testing
