# Writes OUTPUT, a C++ file that holds every FOLDER/RECORDING/WORKLOAD/*.breakeven.
file(GLOB files RELATIVE "${FOLDER}" "${FOLDER}/*/*/*.breakeven")
set(count 0)
file(WRITE "${OUTPUT}" "#include \"core/sources/recordings.hpp\"\n\n")
foreach(name IN LISTS files)
  file(READ "${FOLDER}/${name}" hex HEX)
  string(REGEX REPLACE "(..)" "\\\\x\\1" escaped "${hex}")
  file(APPEND "${OUTPUT}" "static const char kFile${count}[] = \"${escaped}\";\n")
  string(REGEX MATCH "^([^/]+)/([^/]+)/" _ "${name}")
  string(APPEND entries "{\"${CMAKE_MATCH_1}\", \"${CMAKE_MATCH_2}\", {kFile${count}, sizeof kFile${count} - 1}},\n")
  math(EXPR count "${count} + 1")
endforeach()
file(APPEND "${OUTPUT}" "
std::span<const breakeven::RecordedFile> breakeven::embeddedRecordings() {
  static const std::array<RecordedFile, ${count}> files{{${entries}}};
  return files;
}
")
