# As a script, this writes OUTPUT: a C++ file whose FUNCTION lists the files of FOLDER that match PATTERNS.
if(CMAKE_SCRIPT_MODE_FILE)
  list(TRANSFORM PATTERNS PREPEND "${FOLDER}/")
  file(GLOB files RELATIVE "${FOLDER}" ${PATTERNS})
  set(count 0)
  file(WRITE "${OUTPUT}" "#include <array>\n#include \"core/files/resources.hpp\"\n\n")
  foreach(name IN LISTS files)
    file(READ "${FOLDER}/${name}" text)
    file(APPEND "${OUTPUT}" "static const char kFile${count}[] = R\"embedded(${text})embedded\";\n")
    string(APPEND entries "{\"${name}\", {kFile${count}, sizeof kFile${count} - 1}},\n")
    math(EXPR count "${count} + 1")
  endforeach()
  file(APPEND "${OUTPUT}" "
std::span<const breakeven::Resource> breakeven::${FUNCTION}() {
  static const std::array<Resource, ${count}> files{{${entries}}};
  return files;
}
")
  return()
endif()

# breakeven_embed(FUNCTION FOLDER PATTERN...) makes FUNCTION.cpp.
function(breakeven_embed function folder)
  list(TRANSFORM ARGN PREPEND "${folder}/" OUTPUT_VARIABLE patterns)
  file(GLOB files CONFIGURE_DEPENDS ${patterns})
  add_custom_command(
    OUTPUT ${function}.cpp
    COMMAND "${CMAKE_COMMAND}" "-DFOLDER=${folder}" "-DPATTERNS=${ARGN}" -DFUNCTION=${function} -DOUTPUT=${function}.cpp
            -P "${CMAKE_CURRENT_FUNCTION_LIST_FILE}"
    DEPENDS ${files} "${CMAKE_CURRENT_FUNCTION_LIST_FILE}"
    VERBATIM)
  set_source_files_properties(${function}.cpp PROPERTIES
    SKIP_UNITY_BUILD_INCLUSION ON SKIP_PRECOMPILE_HEADERS ON COMPILE_OPTIONS $<$<CXX_COMPILER_ID:GNU,Clang,AppleClang>:-Wno-overlength-strings>)
endfunction()
