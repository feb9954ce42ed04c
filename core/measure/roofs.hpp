#pragma once

#include "core/measure/point_store.hpp"

namespace breakeven {

/// A processor's ceilings: the best rates that the catalogue's own workloads reach on it, as whole calls.
/// A ceiling that cannot be measured, for want of memory say, stays 0.
Roofs measureRoofs(Catalogue catalogue, PointStore& store, const Machine& machine, bool gpu,
                   const Steering& steering);

}  // namespace breakeven
