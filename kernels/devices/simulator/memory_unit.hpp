#pragma once

#include "kernels/devices/simulator/context.hpp"
#include "kernels/devices/simulator/memory.hpp"

namespace breakeven::simulator {

/// Makes a launch's loads, stores and atomics, and checks and counts them. None reaches outside its array.
class MemoryUnit {
 public:
  /// `arguments` are the kernel's, which give the buffers their names.
  MemoryUnit(const Context& context, Heap& heap, std::span<const std::uint64_t> arguments);

  void access(Warp& warp, LaneGroup group);

 private:
  /// One lane's part in an access.
  struct Visit {
    Position position;
    int thread;
    /// Null if the address is near none.
    Array* array;
    std::int64_t offset;
    int width;
  };

  /// The lanes that reach global memory, or those that reach shared memory.
  struct Request {
    LaneMask lanes = 0;
    const Array* array = nullptr;
  };

  [[nodiscard]] Array* arrayNear(std::uint64_t address, Space space) const;
  /// The quick way for the commonest access: a word for each lane, from within one array, where no race is
  /// sought. For any other it does nothing, and returns false.
  bool loadWords(Warp& warp, LaneGroup group) const;
  /// Returns whether it changed the memory.
  static bool transfer(const Instruction& it, Warp& warp, int lane, std::byte* place);
  void findRaces(const Instruction& it, const Visit& visit, bool changes) const;
  void count(const Warp& warp, Position position, const Request& request, const WarpAccess& access) const;

  [[nodiscard]] std::string nameOf(const Array& array) const;
  /// "reads x[127]".
  [[nodiscard]] std::string deedOf(const Visit& visit) const;
  [[nodiscard]] int elementBytesOf(const Visit& visit) const;
  void reportStray(const Visit& visit) const;
  void reportRace(const Visit& visit, const Touch& other) const;

  const Context& context_;
  Heap& heap_;
  std::vector<std::unique_ptr<Array>> variables_;
  std::map<const Array*, std::string> parameterNames_;
};

}  // namespace breakeven::simulator
