#include <gtest/gtest.h>

#include "tests/support/driver.hpp"

#ifdef __SANITIZE_THREAD__
#include <sched.h>

#include "kernels/contract/team.hpp"

/// The sanitizer cannot see TBB's locks. TBB counts the cores once, and with one it starts no threads. The
/// window and its workers then get all cores again.
const int kThreadsOfTbb = [] {
  cpu_set_t all;
  cpu_set_t one;
  sched_getaffinity(0, sizeof all, &all);
  CPU_ZERO(&one);
  CPU_SET(sched_getcpu(), &one);
  sched_setaffinity(0, sizeof one, &one);
  const int threads = breakeven::Team::everyone();
  sched_setaffinity(0, sizeof all, &all);
  return threads;
}();
#endif

int main(int argc, char** argv) {
  testing::InitGoogleTest(&argc, argv);
  const breakeven::testing::Application application{argc, argv};
  return RUN_ALL_TESTS();
}
