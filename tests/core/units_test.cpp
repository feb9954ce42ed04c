#include "core/base/units.hpp"

#include "core/model/request.hpp"
#include "tests/support/messages.hpp"
#include "tests/support/property.hpp"

namespace breakeven::testing {
namespace {

TEST(Quantity, ReadsAsPeopleType) {
  const std::vector<std::pair<const char*, std::int64_t>> cases{
      {"131072", 131072},        {"64k", 64'000},
      {"64K", 64'000},           {"1M", 1'000'000},
      {"1.1M", 1'100'000},       {"2^20", kMiB},
      {"1e8", 100'000'000},      {"5*10^8", 500'000'000},
      {"5 × 10^8", 500'000'000}, {"4GB", 4'000'000'000},
      {"4GiB", 4 * kGiB},        {" 512 mib ", 512 * kMiB},
      {"1_000", 1000},           {"0", 0}};
  for (const auto& [text, value] : cases) EXPECT_EQ(parseQuantity(text), value) << text;
}

TEST(Quantity, NamesWhatIsWrong) {
  const std::vector<std::pair<const char*, const char*>> cases{
      {"", "not a number"},    {"12q", "not a number"}, {"2^", "not a number"},  {"1^", "not a number"},
      {"nan", "not a number"}, {"-4", "negative"},      {"1.5", "whole number"}, {"2^64", "too large"},
      {"inf", "too large"},    {"1 2", "not a number"}};
  for (const auto& [text, cause] : cases)
    EXPECT_TRUE(mentions(refusal([text] { parseQuantity(text); }), cause)) << text;
}

TEST(Quantity, ReadsBackWhatItWrites) {
  forAll([] {
    const auto value =
        anyFrom(0, 99'999) * *rc::gen::element<std::int64_t>(1, 1000, kKiB, 1'000'000, kMiB, kGiB);
    RC_ASSERT(parseQuantity(formatExact(value)) == value);
  });
}

TEST(Sizes, AnyTextIsAValidRangeOrAClearError) {
  forAll(
      [] {
        const auto text = *rc::gen::resize(
            10, rc::gen::container<std::string>(rc::gen::elementOf(std::string{"0112359..,,^*ekMiB -"})));
        try {
          const Sizes sizes = parseSizes(text);
          RC_ASSERT((1 <= sizes.first && sizes.first <= sizes.last && sizes.last <= kLargestQuantity));
        } catch (const InputError& error) {
          RC_ASSERT(std::string_view{error.what()}.size() > 10U);
        }
      },
      5000);
}

TEST(Sizes, AreARangeOrASortedList) {
  EXPECT_EQ(parseSizes("1.5k..2^12"), (Sizes{1500, 4096}));
  EXPECT_EQ(parseSizes("7,3,7"), (Sizes{3, 7, {3, 7}}));
  EXPECT_TRUE(mentions(refusal([] { parseSizes("1M..1k"); }), "reversed; write 1k..1M"));
  EXPECT_TRUE(mentions(refusal([] { parseSizes("0..5"); }), "at least 1"));
  EXPECT_TRUE(mentions(refusal([] { parseSizes("1...5"); }), "not a range"));
}

TEST(Formats, SpeakHumanUnits) {
  EXPECT_EQ(formatTime(1e-5), "10 µs");
  EXPECT_EQ(formatTime(0.0009997), "1 ms");
  EXPECT_EQ(formatTime(4000), "4,000 s");
  EXPECT_EQ(formatCount(4096), "4,096");
  EXPECT_EQ(formatCount(65536), "65.5k");
  EXPECT_EQ(formatBytes(4.0 * kGiB), "4 GiB");
  EXPECT_EQ(formatRatio(1.04), "1.04×");
  EXPECT_EQ(formatRate(2.95e12, "B/s"), "2.95 TB/s");
  forAll([] {
    RC_ASSERT(formatTime(std::pow(10, static_cast<double>(anyFrom(-1400, 600)) / 100)).find('e') ==
              std::string::npos);
  });
}

}  // namespace
}  // namespace breakeven::testing
