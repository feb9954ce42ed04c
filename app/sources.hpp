#pragma once

#include "core/sources/local_source.hpp"
#include "core/sources/router.hpp"
#include "kernels/bench/catalogue.hpp"
#include "kernels/bench/local_bench.hpp"

namespace breakeven {

/// Every source of points, put together. Both programs use this.
struct Sources {
  LocalBench bench;
  Recordings recordings{embeddedRecordings(), catalogue()};
  LocalSource local{catalogue(), bench, recordings};
  Router router{catalogue(), local};
};

}  // namespace breakeven
