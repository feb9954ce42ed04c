#include <numeric>

#include "core/model/warp.hpp"
#include "kernels/harness/product_check.hpp"
#include "kernels/workloads/gemm/definition.hpp"

namespace breakeven::gemm {
namespace {

constexpr Index kLongestEdge = 1 << 24;

Plan plan(const Settings& settings) {
  const Index n = number(settings, "size");
  const Index m = number(settings, "m") > 0 ? number(settings, "m") : n;
  const Index k = number(settings, "k") > 0 ? number(settings, "k") : n;
  const Element element = elementOf(settings);
  return {.buffers = {{Access::In, element, m, k, Split::Rows},
                      {Access::In, element, k, n, Split::Columns},
                      {Access::Out, element, m, n, Split::Both}},
          .rows = m,
          .columns = n,
          .grain = 512,
          .operations = 2 * static_cast<double>(m) * static_cast<double>(n) * static_cast<double>(k)};
}

/// At each step along k, each lane of a warp reads its own row of A, and all share one sector of B.
void scatterAccesses(const Plan& plan, Demand& asks) {
  constexpr Index kLineBytes = 128;
  const Buffer& a = plan.buffers[kA];
  const auto rowsOfWarp = static_cast<double>(std::min<Index>(a.rows, kWarpLanes));
  const double sectorsOfRow = std::min(1.0, static_cast<double>(a.rowBytes()) / kSectorBytes);
  const double stepsOfWarps = plan.operations / 2 / kWarpLanes;
  asks.scatteredSectors = stepsOfWarps * ((rowsOfWarp * sectorsOfRow) + 1);
  // Rows that start at different places in a cache line use different banks. The recordings show one or two.
  const Index places = kLineBytes / std::gcd(a.rowBytes(), kLineBytes);
  asks.sectorsAtOnce = static_cast<double>(std::min<Index>(places, 2));
  const bool outlastsLaunch = plan.operations > 3e5;
  if (outlastsLaunch && places > 2) asks.beyondModel = "uncoalesced rows of this length";
  if (outlastsLaunch && plan.rows < kWarpLanes) asks.beyondModel = "uncoalesced product of so few rows";
}

void demand(const Job& job, Demand& asks) {
  const auto depth = static_cast<double>(job.plan.buffers[kA].columns);
  if (job.variant == "naive") {
    asks.mistake = {
        .what = "each thread reads its whole row and column from global memory, and shares none of it"};
    // So small a tile saves less than its barriers cost.
    asks.cureHelps = !chosen(job.settings, "tile", "8");
    if (elementOf(job.settings) == Element::F64) asks.beyondModel = "naive product in f64";
  }
  if (job.variant == "tiled")
    asks.mistake = {.what = "each multiply-add still loads both of its factors, now from shared memory"};
  if (job.variant == "tiled" && elementOf(job.settings) == Element::F64)
    asks.beyondModel = "tiled product in f64";
  if (job.variant == "uncoalesced") {
    asks.mistake = {Cause::Uncoalesced,
                    "its accesses are not coalesced: neighbouring threads read different rows"};
    scatterAccesses(job.plan, asks);
  }
  if (job.variant == "tiled" && !chosen(job.settings, "tile", "16")) asks.beyondModel = "tiles of this size";
  asks.product = true;
  asks.usualStaging = asks.uploadBytes < 2e6 || asks.uploadBytes > 8e6;
  if (depth < 16 && asks.threads > 1e5) asks.beyondModel = "large products with k under 16";
  if (depth > 1024 && depth > 100 * std::sqrt(asks.threads))
    asks.beyondModel = "products far deeper than wide";
  if (job.plan.rows > 100 * job.plan.buffers[kB].columns) asks.beyondModel = "products far taller than wide";
  if (!job.variant.empty()) return;
  if (tooSmallForBlas(job)) {
    asks.sameAs = "registers";
    return;
  }
  asks.library = true;
  asks.matrixUnits = true;
  // With few results, cuBLAS gives each to several threads.
  asks.threads = std::max(asks.threads, std::min(asks.threads * depth / 32, 1e5));
  asks.tf32 = chosen(job.settings, "tf32", "on") && elementOf(job.settings) == Element::F32;
  if (asks.tf32) asks.beyondModel = "TF32 rates";
}

template <class T>
Product<T> productIn(const Job& job, const Piece& host) {
  return {host.data<T>(kA),
          host.data<T>(kB),
          nullptr,
          host.data<T>(kC),
          job.plan.rows,
          job.plan.columns,
          job.plan.buffers[kA].columns};
}

void check(const Job& job, const Piece& host, const Team& team) {
  withPrecision(job.settings, [&]<class T>(T /*precision*/) {
    const bool tf32 = chosen(job.settings, "tf32", "on") && std::is_same_v<T, float>;
    checkProduct(productIn<T>(job, host), team, tf32 ? 0x1p-10 : 0);
  });
}

double error(const Job& job, const Piece& host) {
  return elementOf(job.settings) == Element::F32 ? relativeErrorOf(productIn<float>(job, host)) : 0;
}

}  // namespace

Workload workload() {
  std::vector<Route> everywhere = gpuRoutes();
  everywhere.push_back(Route::CpuSingle);
  const Parameter tile{.id = "tile",
                       .label = "Tile",
                       .help = "The edge of the tiled kernel's tiles, and of its blocks.",
                       .kind = Parameter::Kind::Choice,
                       .initial = "16",
                       .offered = {"8", "16", "32"},
                       .scope = Parameter::Scope::Gpu,
                       .folded = true};
  const Parameter tf32{
      .id = "tf32",
      .label = "TF32",
      .help = "Lets cuBLAS round f32 inputs to 10 bits of mantissa: much faster, and less exact.",
      .kind = Parameter::Kind::Choice,
      .initial = "off",
      .offered = {"off", "on"},
      .scope = Parameter::Scope::Gpu,
      .folded = true};
  return {
      .info =
          {.id = "gemm",
           .title = "Matrix product",
           .group = "Matrices",
           .formula = "C = A·B",
           .summary =
               "The work grows with n³ and the data with only n². Sooner or later the arithmetic outweighs "
               "the copies, and the GPU wins.",
           .parameters = withCommonParameters(
               {sizeParameter("n", "The columns of B and C.", 1024, kLongestEdge), precisionParameter(),
                edgeParameter("m", "The rows of A and C.", kLongestEdge),
                edgeParameter("k", "The columns of A and rows of B.", kLongestEdge), tile, tf32}),
           .sizePhrase = "n = {}",
           .sizes = {16, 4096},
           .routes = allRoutes(),
           .variants = {{"naive", "naive", everywhere, "tiled"},
                        {"uncoalesced", "uncoalesced", gpuRoutes(), "naive"},
                        {"tiled", "tiled", gpuRoutes(), "registers"},
                        {"registers", "register tiles", gpuRoutes(), ""}},
           .defaultPaths = usualPaths(),
           .demos = {{.id = "crossover",
                      .title = "Crossover",
                      .help = "The size from which a GPU wins a matrix product, copies included.",
                      .sizes = {16, 4096},
                      .opensFirst = true},
                     {"fair-baseline",
                      "Fair baseline",
                      "The speed-up shrinks as the CPU gets vector instructions, and then all of its cores.",
                      {16, 2048},
                      {},
                      {{Route::CpuSingle, "naive"},
                       {Route::CpuSingle},
                       {Route::CpuParallel},
                       {Route::GpuResident, "uncoalesced"},
                       {Route::GpuResident, "naive"},
                       {Route::GpuResident, "tiled"},
                       {Route::GpuResident}}}},
           .yardstick = Yardstick::Product,
           .peakProbes = inBothPrecisions({}, {1024, 2048, 4096, 8192})},
      .plan = plan,
      .check = check,
      .demand = demand,
      .error = error,
      .signature = {"const float* a, const float* b, float* c, int m, int n, int k",
                    {"m", "k"},
                    "multiply",
                    "m, n, k"}};
}

}  // namespace breakeven::gemm
