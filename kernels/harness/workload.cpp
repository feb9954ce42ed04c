#include "kernels/harness/workload.hpp"

namespace breakeven {

void reportWrong(std::string_view what, Index index, double actual, double expected) {
  if (std::isnan(actual)) {
    throw WrongResult{
        fmt::format("{} {} is NaN, but should be {:.9g}; outputs and new memory start as NaN, so it may come "
                    "from a value that nothing wrote",
                    what, index, expected)};
  }
  throw WrongResult{fmt::format("{} {} is {:.9g}, but should be {:.9g}", what, index, actual, expected)};
}

void reportImpossible(std::string_view what, Index index, double actual) {
  throw WrongResult{fmt::format("{} {} is {:.9g}, which these inputs cannot give", what, index, actual)};
}

std::vector<Route> allRoutes() {
  constexpr auto kAll = allOf<Route>();
  return {kAll.begin(), std::ranges::find(kAll, Route::Unnamed)};
}

std::vector<Route> gpuRoutes() {
  auto routes = allRoutes();
  std::erase_if(routes, std::not_fn(onGpu));
  return routes;
}

std::vector<Path> usualPaths() {
  return {{Route::CpuSingle}, {Route::CpuParallel}, {Route::GpuResident}, {Route::GpuCopies}};
}

std::vector<Value> numbers(std::initializer_list<Index> values) { return {values.begin(), values.end()}; }

Parameter sizeParameter(std::string label, std::string help, Index initial, Index most) {
  return {.id = "size",
          .label = std::move(label),
          .help = std::move(help),
          .initial = initial,
          .offered = {initial},
          .most = most};
}

Parameter edgeParameter(const std::string& id, std::string help, Index most) {
  return {.id = id,
          .label = id,
          .help = std::move(help),
          .initial = Index{0},
          .offered = numbers({0, 1, 16, 256, 4096}),
          .most = most,
          .zeroWord = "n",
          .folded = true};
}

Parameter precisionParameter() {
  return {.id = "precision",
          .label = "Precision",
          .help = "Single or double precision.",
          .kind = Parameter::Kind::Choice,
          .initial = "f32",
          .offered = {"f32", "f64"}};
}

std::vector<PeakProbe> inBothPrecisions(const Settings& settings, const std::vector<Index>& sizes) {
  return {{with(settings, "precision", "f32"), sizes}, {with(settings, "precision", "f64"), sizes}};
}

std::vector<Parameter> launchShapeParameters() {
  const auto shape = [](const char* id, const char* label, const char* help, std::vector<Value> offered,
                        Index most) {
    return Parameter{.id = id,
                     .label = label,
                     .help = help,
                     .initial = Index{0},
                     .offered = std::move(offered),
                     .most = most,
                     .zeroWord = "auto",
                     .scope = Parameter::Scope::Gpu,
                     .folded = true,
                     .binary = true};
  };
  return {shape("block", "Threads per block", "CUDA allows at most 1,024 threads in a block.",
                numbers({0, 32, 128, 200, 256, 1024}), 1024),
          shape("grid", "Blocks", "With too few blocks for the data, each thread loops.",
                numbers({0, 1, 16, 200, 2048}), (Index{1} << 31) - 1)};
}

std::vector<Parameter> withCommonParameters(std::vector<Parameter> own, const std::vector<Parameter>& more) {
  using Kind = Parameter::Kind;
  using Scope = Parameter::Scope;
  own.insert(own.end(), more.begin(), more.end());
  own.insert(
      own.end(),
      {{.id = "vram-budget",
        .label = "VRAM budget",
        .help = "The VRAM that the data may use. Without a budget, all that is free, less a margin.",
        .kind = Kind::Bytes,
        .initial = Index{0},
        .offered = numbers({0, 128 * kMiB, 512 * kMiB, kGiB, 2 * kGiB, 4 * kGiB, 8 * kGiB}),
        .zeroWord = "none",
        .scope = Scope::Gpu},
       {.id = "vram-taken",
        .label = "VRAM taken",
        .help = "The part of the budget held by leftover arrays and other programs.",
        .kind = Kind::Bytes,
        .initial = Index{0},
        .offered = numbers({0, 128 * kMiB, 256 * kMiB, kGiB}),
        .zeroWord = "none",
        .scope = Scope::Gpu},
       {.id = "over-budget",
        .label = "Over budget",
        .help = "spill keeps the rest in host memory, as Windows drivers do; stream moves tiles through the "
                "budget; fail reports out of memory, as Linux does.",
        .kind = Kind::Choice,
        .initial = "spill",
        .offered = {"spill", "stream", "fail"},
        .scope = Scope::Gpu},
       {.id = "threads",
        .label = "CPU threads",
        .help = "The most threads that cpu-parallel computes with, and that gpu-pipelined stages with.",
        .initial = Index{0},
        .offered = numbers({0, 1, 2, 4, 8, 16}),
        .most = 4096,
        .zeroWord = "all",
        .scope = Scope::Threaded,
        .folded = true},
       {.id = "cache",
        .label = "Caches",
        .help = "cold empties the processor's caches before every call.",
        .kind = Kind::Choice,
        .initial = "warm",
        .offered = {"warm", "cold"},
        .folded = true}});
  return own;
}

}  // namespace breakeven
