#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace breakeven {

/// "it is larger than the limit of 50 MB"
std::string tooLarge(std::int64_t mostBytes);

// These throw InputError, naming the file and the cause.

std::string readFile(const std::filesystem::path& file, std::int64_t mostBytes);

/// Replaces the file in one step: a crash or a full disk leaves what was there before.
void writeAtomically(const std::filesystem::path& file, std::string_view bytes);

/// Fails as `writeAtomically` would, or if the file is one of the inputs, but leaves it alone. Call it before
/// long work.
void checkWritable(const std::filesystem::path& file, const std::vector<std::string>& inputs = {});

}  // namespace breakeven
