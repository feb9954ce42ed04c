#include "kernels/harness/workload.hpp"

#include <limits>

#include "core/model/warp.hpp"
#include "kernels/workloads/vector_add/definition.hpp"

namespace breakeven::vector_add {
namespace {

/// The memory itself moves sectors in pairs.
constexpr double kBurstBytes = 2 * kSectorBytes;
constexpr double kLineBytes = 4 * kSectorBytes;

Plan plan(const Settings& settings) {
  const Index n = number(settings, "size");
  const Buffer x{Access::In, elementOf(settings), n, 1, Split::Rows};
  const Buffer y{Access::InOut, x.element, n, 1, Split::Rows};
  const double elements = static_cast<double>(n) * static_cast<double>(number(settings, "repeats"));
  return {.buffers = {x, y},
          .rows = n,
          .grain = 1024,
          .operations = elements * static_cast<double>(number(settings, "intensity")),
          .traffic = elements * 3 * static_cast<double>(x.elementBytes())};
}

void demand(const Job& job, Demand& asks) {
  asks.launches = static_cast<double>(number(job.settings, "repeats"));
  const bool smallGrid = number(job.settings, "grid") > 0 && number(job.settings, "grid") < 1024;
  const bool splitsWarps = number(job.settings, "block") > 0 && number(job.settings, "block") < kWarpLanes;
  const Index intensity = number(job.settings, "intensity");
  if (intensity > 64 && (smallGrid || splitsWarps)) asks.beyondModel = "much arithmetic in so few threads";
  const bool onlyAdds = intensity == 1 && number(job.settings, "grid") == 0;
  if (!job.variant.empty() && !onlyAdds) asks.beyondModel = "simple kernel at these settings";
  const auto elementBytes = static_cast<double>(job.plan.buffers[kX].elementBytes());
  const bool isStrided = number(job.settings, "stride") > 1;
  if (job.variant.empty() && !isStrided) asks.resultsOfThread = PACK_BYTES / elementBytes;
  if (!isStrided) return;
  if (job.variant != kOwnVariant) asks.sameAs = "";
  const double apart = elementBytes * std::min(amountOf(job.settings, "stride"), asks.threads / kWarpLanes);
  const double accesses = job.plan.traffic / elementBytes;
  asks.scatteredSectors = accesses * std::clamp<double>(apart, elementBytes, kSectorBytes) / kSectorBytes;
  asks.extraTraffic = (accesses * std::clamp(apart, elementBytes, kBurstBytes)) - job.plan.traffic;
  // The cache moves single sectors, but takes as long as for a pair where each lies in a line of its own.
  const double shareOfLine = std::clamp((apart - kSectorBytes) / (kLineBytes - kSectorBytes), 0.0, 1.0);
  const double cachedBytes = std::lerp(kSectorBytes, kBurstBytes, shareOfLine);
  asks.sparedByCache = accesses * std::max(0.0, std::min(apart, kBurstBytes) - cachedBytes);
  asks.mistake = {Cause::Uncoalesced,
                  "its accesses are not coalesced: neighbouring threads are a stride apart in memory",
                  {{"stride", Index{1}}}};
}

void check(const Job& job, const Piece& host, const Team& team) {
  withPrecision(job.settings, [&]<class T>(T /*precision*/) {
    const Extra extra{job.settings};
    const auto repeats = static_cast<double>(number(job.settings, "repeats"));
    // The steps in closed form, so that the reference shares no loop with the kernels.
    const double decay = std::pow(double{kScale}, extra.steps);
    const double last = repeats * (extra.scales ? kScale : 1);
    const double slope = last * decay;
    const double offset = last * kShift * (1 - decay) / (1 - kScale);
    // A step rounds twice, each time by at most a quarter of epsilon, and the later steps shrink that too.
    const double ofSteps = (1 - decay) / (1 - kScale) / 2;
    const double tolerance = std::numeric_limits<T>::epsilon() * repeats * (repeats + 1 + ofSteps);
    const T* y = host.data<T>(kY);
    team.deal(job.plan.rows, 1 << 17, [=](Range range) {
      for (Index i = range.first; i < range.end(); ++i) {
        expectNear("element", i, y[i], randomValue<T>(kY, i) + (slope * randomValue<T>(kX, i)) + offset,
                   tolerance);
      }
    });
  });
}

std::vector<Demo> demos() {
  const std::vector<Path> paths{{Route::CpuParallel}, {Route::GpuResident}};
  const Sizes laptop{100'000'000, 1'000'000'000};
  return {{"vram-cliff",
           "VRAM cliff",
           "Data outgrows a 512 MiB budget and spills to host memory.",
           {1 << 22, 1 << 28},
           {{"vram-budget", 512 * kMiB}},
           paths},
          {"laptop-cliff",
           "Cliff of a 4 GiB card",
           "The same cliff on a laptop's 4 GiB. It needs up to 12 GB of RAM.",
           laptop,
           {{"vram-budget", 4 * kGiB}},
           paths},
          {"leftover-cliff",
           "…with 1 GiB taken",
           "Arrays that were never freed bring the cliff closer.",
           laptop,
           {{"vram-budget", 4 * kGiB}, {"vram-taken", kGiB}},
           paths}};
}

}  // namespace

Workload workload() {
  const std::vector<Parameter> parameters{
      sizeParameter("Elements", "The length of x and y.", 1 << 22),
      precisionParameter(),
      {.id = "repeats",
       .label = "Kernels per copy",
       .help = "How often y += x runs between one upload and one download.",
       .offered = numbers({1, 10, 100, 1000}),
       .most = 1000,
       .repeats = true},
      {.id = "intensity",
       .label = "Operations per element",
       .help =
           "Above 1, x passes through multiply-adds first, so compute grows while the data stays the same.",
       .offered = numbers({1, 16, 256, 4096}),
       .most = 4096,
       .phrase = "{} operations per element"},
      {.id = "stride",
       .label = "Stride",
       .help = "The elements between neighbouring GPU threads. Above 1, their accesses stop coalescing.",
       .offered = numbers({1, 2, 8, 32}),
       .most = 1024,
       .scope = Parameter::Scope::Gpu,
       .folded = true,
       .binary = true}};
  return {
      .info = {.id = "vector-add",
               .title = "Vector add",
               .group = "Patterns",
               .formula = "y += x",
               .summary =
                   "One addition for three memory accesses, so bandwidth decides. A card's own memory is far "
                   "faster than the CPU's, but the bus to a card is slower than either.",
               .parameters = withCommonParameters(parameters, launchShapeParameters()),
               .sizePhrase = "{} elements",
               .sizes = {1 << 8, 1 << 26},
               .routes = allRoutes(),
               .variants = {{"simple", "simple", gpuRoutes(), ""}},
               .defaultPaths = usualPaths(),
               .demos = demos(),
               .yardstick = Yardstick::Memory,
               .peakProbes =
                   inBothPrecisions({{"intensity", Index{4096}}}, {1 << 16, 1 << 19, 1 << 22, 1 << 24})},
      .plan = plan,
      .check = check,
      .demand = demand,
      .signature = {"const float* x, float* y, int n", {}, "add", "n"}};
}

}  // namespace breakeven::vector_add
