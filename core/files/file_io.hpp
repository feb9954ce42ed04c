#pragma once

#include <filesystem>
#include <string>

namespace breakeven {

// All three throw InputError, naming the file and the cause.

std::string readFile(const std::filesystem::path& file, std::int64_t mostBytes);

/// Replaces the file in one step: a crash or a full disk leaves what was there before.
void writeAtomically(const std::filesystem::path& file, std::string_view bytes);

/// Fails as `writeAtomically` would, but leaves the file alone. Call it before long work.
void checkWritable(const std::filesystem::path& file);

}  // namespace breakeven
