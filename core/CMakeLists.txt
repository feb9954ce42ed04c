set(recordings "${PROJECT_SOURCE_DIR}/resources/recordings")
file(GLOB recorded_files CONFIGURE_DEPENDS "${recordings}/*/*/*.breakeven")
add_custom_command(
  OUTPUT embedded_recordings.cpp
  COMMAND "${CMAKE_COMMAND}" "-DFOLDER=${recordings}" -DOUTPUT=embedded_recordings.cpp
          -P "${PROJECT_SOURCE_DIR}/cmake/embed_recordings.cmake"
  DEPENDS ${recorded_files} "${PROJECT_SOURCE_DIR}/cmake/embed_recordings.cmake"
  VERBATIM)
add_library(breakeven_recordings STATIC embedded_recordings.cpp)
target_compile_options(breakeven_recordings PRIVATE $<$<CXX_COMPILER_ID:GNU,Clang,AppleClang>:-Wno-overlength-strings>)
target_link_libraries(breakeven_recordings PUBLIC breakeven_core)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(breakeven_core STATIC ${sources})
target_include_directories(breakeven_core PUBLIC "${PROJECT_SOURCE_DIR}")
target_link_libraries(breakeven_core PUBLIC fmt::fmt Threads::Threads PRIVATE nlohmann_json::nlohmann_json ${CMAKE_DL_LIBS})
