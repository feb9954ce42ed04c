#pragma once

#include <span>

#include "kernels/contract/layout.hpp"
#include "kernels/contract/team.hpp"
#include "kernels/cuda/runtime.hpp"

namespace breakeven::cuda {

/// A job's data where the GPU can reach it: plain device allocations, and mapped host memory for the rest.
class Placement {
 public:
  /// The mapped memory that a residency needs.
  static Index mappedBytes(const Plan& plan, const Residency& residency);

  /// `home` is the data's place on the host. If `mapped` is null, `home` is pinned and spilled data stays
  /// there.
  Placement(const Job& job, const Residency& residency, const Piece& home, std::byte* mapped,
            cudaStream_t stream);

  /// Together they cover the work.
  [[nodiscard]] const std::vector<Piece>& pieces() const { return pieces_; }

  /// Both queue the copies to or from VRAM. The team copies the spilled part at once. With pinned `staging`
  /// memory, they go through that and wait, which is several times faster than the textbook's way.
  void upload(const Team& team, std::span<std::byte> staging = {}) const;
  void download(const Team& team, std::span<std::byte> staging = {}) const;
  void poisonOutputs() const;
  /// Throws WrongResult if a guarded job's kernel wrote past the end of a buffer.
  void checkGuards() const;
  /// Puts fetched buffers on the GPU, or brings sent ones back, and poisons the side that is to receive them.
  void moveUntimed(Access access) const;

 private:
  struct Segment {
    Buffer buffer;
    std::byte* home;
    std::byte* placed;
    Index bytes;
    bool inVram;
  };

  std::vector<DeviceMemory> allocations_;
  std::vector<Segment> segments_;
  std::vector<Piece> pieces_;
  cudaStream_t stream_;
  Index guardBytes_;
};

void copyOnHost(std::byte* to, const std::byte* from, Index bytes, const Team& team);

}  // namespace breakeven::cuda
