#pragma once

#include "core/measure/point_store.hpp"
#include "core/sources/source.hpp"

namespace breakeven {

/// What has been found out about this machine, beyond what its bench knows: its roofs, and its OpenCL
/// devices.
class MachineFacts {
 public:
  MachineFacts(Catalogue catalogue, Bench& bench, PointStore& store)
      : catalogue_{catalogue}, bench_{bench}, store_{store} {}

  [[nodiscard]] Machine machine() const;

  // Each does its work once, and sends the machine again.
  void measureRoofs(bool ofGpu, const Steering& steering, const Source::Send& send);
  void surveyGpus(const Steering& steering, const Source::Send& send);

  void forgetRoofs(bool ofGpu) { roofs_.at(ofGpu ? 1 : 0).reset(); }

 private:
  Catalogue catalogue_;
  Bench& bench_;
  PointStore& store_;
  /// The CPU's and the GPU's.
  std::array<std::optional<Roofs>, 2> roofs_;
  std::optional<OpenClOffer> openCl_;
};

}  // namespace breakeven
