#include "kernels/harness/launcher.hpp"

namespace breakeven::transfer {
/// The path's own copy is all of the work.
GpuKernel gpuKernel(const Job& /*job*/, Launcher /*gpu*/) {
  return {"one copy, no kernel", [](const GpuPiece& /*piece*/) {}};
}

}  // namespace breakeven::transfer
