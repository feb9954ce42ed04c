#pragma once

#include <functional>
#include <memory>
#include <unordered_map>

#include "kernels/devices/simulator/races.hpp"

namespace breakeven::simulator {

// Arrays lie far apart, each in the middle of its own stretch of addresses. So an address that is out of
// bounds still tells which array was meant.
constexpr int kVariableBits = 20;
constexpr int kBufferBits = 44;
constexpr std::int64_t kLargestVariable = std::int64_t{1} << (kVariableBits - 1);
constexpr std::int64_t kLargestBuffer = std::int64_t{1} << (kBufferBits - 1);
constexpr std::size_t kMostVariables = 2000;

/// Of a kernel's variable, by its number. It fits in 32 bits.
constexpr std::uint64_t addressOfVariable(std::size_t number) {
  return ((number + 1) << kVariableBits) + kLargestVariable;
}

/// Writes the bytes that an array starts with, from an offset on.
using Contents = std::function<void(std::int64_t offset, std::span<std::byte> bytes)>;

Contents repeating(std::uint8_t byte);

struct ArrayFacts {
  std::string name;
  Space space = Space::Global;
  std::uint64_t address = 0;
  /// In local memory, for each thread.
  std::int64_t bytes = 0;
  /// 0 where only its accesses can tell.
  int elementBytes = 0;
};

/// Only its pages that are touched exist, so a sample of a huge launch takes little memory.
class Array : public ArrayFacts {
 public:
  static constexpr std::int64_t kPageBytes = 1024;

  /// `used` is the memory that all arrays hold, and must outlive this one.
  Array(ArrayFacts facts, std::int64_t& used);
  Array(const Array&) = delete;
  Array& operator=(const Array&) = delete;
  ~Array() { used_ -= held_; }

  /// Forgets what it held.
  void reset(Contents contents);
  void write(std::int64_t offset, std::span<const std::byte> from);
  void read(std::int64_t offset, std::span<std::byte> to);

  /// Valid up to the end of the page. Both throw Unavailable if all arrays together hold too much.
  std::byte* at(std::int64_t offset) {
    return &pageAt(offset).bytes[static_cast<std::uint64_t>(offset) % kPageBytes];
  }
  History& historyAt(std::int64_t offset);

  /// While nothing writes to it, its reads cannot race.
  bool onlyRead = false;

 private:
  struct Page {
    std::array<std::byte, kPageBytes> bytes;
    std::vector<History> history;
  };
  struct Recent {
    std::int64_t number = -1;
    Page* page = nullptr;
  };

  Page& pageAt(std::int64_t offset) {
    const std::int64_t number = offset / kPageBytes;
    Recent& recent = recent_[static_cast<std::uint64_t>(number) % recent_.size()];
    if (recent.number != number) recent = {number, &findPage(number)};
    return *recent.page;
  }
  Page& findPage(std::int64_t number);
  void hold(std::int64_t more);

  std::int64_t& used_;
  std::int64_t held_ = 0;
  Contents contents_;
  std::unordered_map<std::int64_t, Page> pages_;
  /// A prime number of them, so that no stride of pages meets in a few.
  std::array<Recent, 127> recent_;
};

/// The global and constant memory of the simulated GPU.
class Heap {
 public:
  /// It lives until `release`. Throws Unavailable for one that is too large.
  Array& allocate(ArrayFacts facts);
  void release(const Array& array) { arrays_[array.address >> kBufferBits].reset(); }
  /// Null if the address is near none.
  [[nodiscard]] Array* arrayNear(std::uint64_t address) const {
    const std::uint64_t number = address >> kBufferBits;
    return number < arrays_.size() ? arrays_[number].get() : nullptr;
  }

  /// For arrays that are kept elsewhere.
  std::int64_t& used() { return used_; }

 private:
  std::int64_t used_ = 0;
  /// The first is the null pointer's.
  std::vector<std::unique_ptr<Array>> arrays_{1};
};

}  // namespace breakeven::simulator
