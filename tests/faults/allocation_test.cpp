// A program of its own, since it replaces the allocator.

#include <gtest/gtest.h>

#include "core/formats/run_file.hpp"
#include "core/sources/local_source.hpp"
#include "tests/support/fakes.hpp"

namespace {

/// The allocation that brings this to 0 fails.
thread_local long countdown = 0;

}  // namespace

[[gnu::noinline]] void* operator new(std::size_t bytes) {
  void* memory = --countdown == 0 ? nullptr : std::malloc(bytes + 1);
  return memory == nullptr ? throw std::bad_alloc{} : memory;
}
[[gnu::noinline]] void operator delete(void* memory) noexcept { std::free(memory); }
[[gnu::noinline]] void operator delete(void* memory, std::size_t /*bytes*/) noexcept { std::free(memory); }

namespace breakeven::testing {
namespace {

TEST(Faults, EachAllocationOfASweepInTurnMayFail) {
  Request request = fakeWorkload().request();
  request.sizes = parseSizes("16,64");
  for (long allocation = 1, left = 0; left <= 0; ++allocation) {
    const Recordings recordings{{}, fakeCatalogue()};
    FakeBench bench;
    LocalSource source{fakeCatalogue(), bench, recordings};
    breakeven::Run run;
    const Source::Send keep = [&](const Update& update) {
      const long paused = std::exchange(countdown, 0);
      breakeven::apply(run, update);
      countdown = paused;
    };
    try {
      countdown = allocation;
      source.serve(request, Steering{}, keep);
      left = std::exchange(countdown, 0);
    } catch (const std::bad_alloc&) {
      countdown = 0;
    }
    // What arrived is whole, and asking again completes it.
    for (const auto& point : run.points)
      ASSERT_TRUE(point.ok() || point.status == Status::OutOfMemory) << allocation;
    source.serve(request, Steering{}, keep);
    ASSERT_EQ(std::ranges::count_if(parseRun(toJson(run), fakeCatalogue()).points, &Point::ok), 4)
        << allocation;
    ASSERT_TRUE(left <= 0 || allocation > 50);
  }
}

}  // namespace

}  // namespace breakeven::testing
