include("${PROJECT_SOURCE_DIR}/cmake/embed.cmake")
breakeven_embed(embeddedRecordings core/base/resources.hpp "${PROJECT_SOURCE_DIR}/resources/recordings" PATTERNS */*/*.breakeven)
breakeven_embed(embeddedResources core/base/resources.hpp "${PROJECT_SOURCE_DIR}/resources"
                PATTERNS gpus/*.json icons/*.svg lessons/*.lesson starters/*.cu)

add_library(breakeven_recordings STATIC embeddedRecordings.cpp)
target_link_libraries(breakeven_recordings PUBLIC breakeven_core)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(breakeven_core STATIC ${sources} embeddedResources.cpp)
target_include_directories(breakeven_core PUBLIC "${PROJECT_SOURCE_DIR}")
target_compile_definitions(breakeven_core PUBLIC BREAKEVEN_VERSION="${PROJECT_VERSION}")
target_link_libraries(breakeven_core PUBLIC fmt::fmt Threads::Threads PRIVATE nlohmann_json::nlohmann_json ${CMAKE_DL_LIBS}
                      PNG::PNG Iconv::Iconv pugixml::pugixml ${ZIP_LIBRARY} ${MAGIC_LIBRARY})
target_precompile_headers(breakeven_core PRIVATE ${common_headers} <nlohmann/json.hpp>)
set_target_properties(breakeven_core PROPERTIES UNITY_BUILD ${BREAKEVEN_UNITY})
