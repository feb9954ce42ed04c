#pragma once

#include <filesystem>
#include <random>

namespace breakeven::testing {

/// A folder that is gone after the test. Its name has a space and a non-ASCII letter, as users' folders do.
class Scratch {
 public:
  explicit Scratch(const std::string& name = "breakeven tést ")
      : folder_{std::filesystem::temp_directory_path() / (name + std::to_string(std::random_device{}()))} {
    std::filesystem::create_directories(folder_);
  }
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  ~Scratch() {
    std::error_code ignored;
    std::filesystem::remove_all(folder_, ignored);
  }

  std::filesystem::path operator/(const std::string& name) const { return folder_ / name; }

 private:
  std::filesystem::path folder_;
};

}  // namespace breakeven::testing
