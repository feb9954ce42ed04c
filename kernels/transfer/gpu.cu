#include "kernels/cuda/launcher.hpp"

namespace breakeven::transfer {
namespace {

/// The path's own copy is all of the work.
cuda::Kernel kernel(const Job& /*job*/, cuda::Launcher /*gpu*/) {
  return {"one copy, no kernel", [](const Piece& /*piece*/) {}};
}

}  // namespace
}  // namespace breakeven::transfer

BREAKEVEN_GPU_KERNEL(transfer, breakeven::transfer::kernel);
