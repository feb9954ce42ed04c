#pragma once

#include "core/analysis/curve.hpp"

namespace breakeven {

/// What a workload's speed is counted in: operations if they outweigh its bytes, and else bytes.
struct RateUnit {
  explicit RateUnit(const Work& work)
      : bytes{work.operations * work.weight <= work.traffic}, name{bytes ? "B/s" : nameOf(work.unit)} {}

  static RateUnit ofOperations(const Work& work) {
    RateUnit unit{work};
    unit.bytes = false;
    unit.name = nameOf(work.unit);
    return unit;
  }

  static std::string nameOf(const std::string& operation) {
    return operation == Work{}.unit ? "FLOP/s" : " " + operation + "s/s";
  }

  [[nodiscard]] double amountOf(const Work& work) const { return bytes ? work.traffic : work.operations; }

  bool bytes;
  std::string name;
};

/// The roofs of the processor that ran a point, if they were measured.
std::optional<Roofs> roofsOf(const Run& run, const Point& point);

/// The GPU's measured roofs, or else its rated ones, or else zeros.
Roofs gpuRoofsOf(const Machine& machine);

/// The measured peak that a point's rate can be set against, or 0 if there is none in this unit.
double peakOf(const Run& run, const Point& point, const RateUnit& unit);

/// t = latency + bytes / bandwidth.
struct LineFit {
  double latency = 0;
  double bandwidth = 0;
};

/// By least squares on relative errors, so that small copies count as much as large ones.
/// Nothing unless the curve has both a flat part and a steep one.
std::optional<LineFit> fitLine(const Curve& curve);

}  // namespace breakeven
