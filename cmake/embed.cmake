# As a script, this writes OUTPUT: a C++ file whose FUNCTION lists the FILES of FOLDER. BINARY ones are escaped.
if(CMAKE_SCRIPT_MODE_FILE)
  set(count 0)
  file(WRITE "${OUTPUT}" "#include <array>\n#include \"${HEADER}\"\n\n")
  foreach(name IN LISTS FILES)
    if(BINARY)
      file(READ "${FOLDER}/${name}" bytes HEX)
      string(REGEX REPLACE "(..)" "\\\\x\\1" bytes "${bytes}")
      set(literal "\"${bytes}\"")
    else()
      file(READ "${FOLDER}/${name}" text)
      set(literal "R\"embedded(${text})embedded\"")
    endif()
    file(APPEND "${OUTPUT}" "static const char kFile${count}[] = ${literal};\n")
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

# breakeven_embed(FUNCTION HEADER FOLDER [BINARY] [FILES FILE...] [PATTERNS PATTERN...]) makes FUNCTION.cpp.
function(breakeven_embed function header folder)
  cmake_parse_arguments(PARSE_ARGV 3 embed BINARY "" "FILES;PATTERNS")
  if(embed_PATTERNS)
    list(TRANSFORM embed_PATTERNS PREPEND "${folder}/")
    file(GLOB embed_FILES CONFIGURE_DEPENDS RELATIVE "${folder}" ${embed_PATTERNS})
  endif()
  list(TRANSFORM embed_FILES PREPEND "${folder}/" OUTPUT_VARIABLE inputs)
  add_custom_command(
    OUTPUT ${function}.cpp
    COMMAND "${CMAKE_COMMAND}" "-DFOLDER=${folder}" "-DFILES=${embed_FILES}" -DBINARY=${embed_BINARY} -DHEADER=${header}
            -DFUNCTION=${function} -DOUTPUT=${function}.cpp -P "${CMAKE_CURRENT_FUNCTION_LIST_FILE}"
    DEPENDS ${inputs} "${CMAKE_CURRENT_FUNCTION_LIST_FILE}"
    VERBATIM)
  set_source_files_properties(${function}.cpp PROPERTIES
    SKIP_UNITY_BUILD_INCLUSION ON SKIP_PRECOMPILE_HEADERS ON COMPILE_OPTIONS $<$<CXX_COMPILER_ID:GNU,Clang,AppleClang>:-Wno-overlength-strings>)
endfunction()
