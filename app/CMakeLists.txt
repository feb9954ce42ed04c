add_compile_definitions(BREAKEVEN_VERSION="${PROJECT_VERSION}")

file(GLOB cli_sources CONFIGURE_DEPENDS cli/*.cpp)
add_executable(breakeven-cli ${cli_sources})
target_link_libraries(breakeven-cli PRIVATE breakeven_kernels breakeven_recordings CLI11::CLI11)
install(TARGETS breakeven-cli)

if(BREAKEVEN_WINDOW)
  add_executable(breakeven window.cpp)
  target_link_libraries(breakeven PRIVATE breakeven_ui breakeven_kernels breakeven_recordings CLI11::CLI11)
  install(TARGETS breakeven)
endif()
