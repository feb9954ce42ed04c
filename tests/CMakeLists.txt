find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
include(GoogleTest)

# One program for each folder of tests.
function(breakeven_tests folder)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  add_executable(${folder}-tests ${sources})
  target_link_libraries(${folder}-tests PRIVATE GTest::gtest rapidcheck ${ARGN})
  gtest_discover_tests(${folder}-tests DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 NO_PRETTY_VALUES)
  install(TARGETS ${folder}-tests COMPONENT tests EXCLUDE_FROM_ALL)
endfunction()

breakeven_tests(kernels breakeven_kernels GTest::gtest_main)

if(BREAKEVEN_CUDA)
  add_executable(bare-launch bench/bare_launch.cu)
  install(TARGETS bare-launch COMPONENT tests EXCLUDE_FROM_ALL)
endif()
