#include "kernels/contract/plan.hpp"

namespace breakeven {

Work Plan::work() const {
  Work total{.operations = operations, .unit = unit, .weight = weight};
  for (const auto& buffer : buffers) {
    const double bytes = static_cast<double>(buffer.rows) * static_cast<double>(buffer.rowBytes());
    total.footprint += bytes;
    total.traffic += (buffer.isRead() ? bytes : 0) + (buffer.isWritten() ? bytes : 0);
  }
  if (traffic > 0) total.traffic = traffic;
  return total;
}

Piece partOf(const Plan& plan, const Piece& whole, Range rows, Range columns) {
  Piece part{rows, columns, whole.views};
  for (std::size_t i = 0; i < plan.buffers.size(); ++i) {
    const Buffer& buffer = plan.buffers[i];
    const Index skipped =
        (buffer.byRows() ? rows.first * whole.pitch(i) : 0) + (buffer.byColumns() ? columns.first : 0);
    part.views[i].data += skipped * buffer.elementBytes();
  }
  return part;
}

}  // namespace breakeven
