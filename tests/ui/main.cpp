#include <gtest/gtest.h>

#include "tests/support/driver.hpp"

int main(int argc, char** argv) {
  testing::InitGoogleTest(&argc, argv);
  const breakeven::testing::Application application{argc, argv};
  return RUN_ALL_TESTS();
}
