#include "core/measure/roofs.hpp"

namespace breakeven {

Roofs measureRoofs(Catalogue catalogue, PointStore& store, const Machine& machine, bool gpu,
                   const Steering& steering) {
  // The sizes go up until one would take too long, since a slow processor shows its peak early.
  const auto best = [&](const char* id, Route route, const Settings& settings,
                        const std::vector<std::int64_t>& sizes, double Work::* quantity) {
    const WorkloadInfo& workload = findWorkload(catalogue, id);
    Request request = workload.request();
    for (const auto& [name, value] : settings) request.settings[name] = value;
    double rate = 0;
    for (const auto size : sizes) {
      const Point point = store.measure(workload, request, {size}, std::array{Path{route}}, steering).front();
      if (point.ok()) rate = std::max(rate, point.work.*quantity / point.timing.median);
      if (!point.ok() || point.timing.median > 0.01) break;
    }
    return rate;
  };

  const Route route = gpu ? Route::GpuResident : Route::CpuParallel;
  const auto cache = machine.cpu.cacheBytes.empty() ? 0 : machine.cpu.cacheBytes.back();
  // Eight bytes an element: far more than the caches hold.
  const auto beyondCaches = gpu ? std::int64_t{1} << 27 : std::clamp(cache / 2, 32 * kMiB, 128 * kMiB);
  Roofs roofs{.memory = best("vector-add", route, {}, {beyondCaches}, &Work::traffic)};
  for (const auto& [precision, roof] : {std::pair{"f32", &Roofs::f32}, {"f64", &Roofs::f64}}) {
    roofs.*roof = best("vector-add", route, {{"precision", precision}, {"intensity", 4096}},
                       {1 << 16, 1 << 19, 1 << 22, 1 << 24}, &Work::operations);
    // Tensor cores can make a matrix product faster than plain multiply-adds.
    if (gpu)
      roofs.*roof = std::max(roofs.*roof, best("gemm", route, {{"precision", precision}},
                                               {1024, 2048, 4096, 8192}, &Work::operations));
  }
  if (gpu) roofs.bus = best("transfer", Route::GpuPinned, {}, {64 * kMiB}, &Work::traffic);
  return roofs;
}

}  // namespace breakeven
