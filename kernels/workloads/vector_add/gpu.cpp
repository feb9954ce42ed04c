#include "kernels/harness/own_launches.hpp"
#include "kernels/workloads/vector_add/definition.hpp"

namespace breakeven::vector_add {
namespace {

Launch repeated(const Job& job, const Launch& once) {
  return [once, repeats = number(job.settings, "repeats")](const GpuPiece& piece) {
    for (Index i = 0; i < repeats; ++i) once(piece);
  };
}

Launch simple(const Job& job, Launcher gpu) {
  requireIntIndices(job.plan);
  return [gpu, add = gpu.load("vector_add/simple.cu", "add"),
          wanted = WantedShape{job.settings}](const GpuPiece& piece) {
    gpu.launch(add, wanted.covering(piece.rows.count), piece[kX], piece[kY],
               static_cast<int>(piece.rows.count));
  };
}

Launch strided(const Job& job, Launcher gpu) {
  return
      [gpu, add = gpu.load("vector_add/strided.cu", "addStrided"), extra = Extra{job.settings},
       wanted = WantedShape{job.settings}, stride = number(job.settings, "stride")](const GpuPiece& piece) {
        const Index n = piece.rows.count;
        gpu.launch(add, wanted.covering(n), piece[kX], piece[kY], n, stride, extra.steps, int{extra.scales});
      };
}

/// A piece of spilled or streamed data may start in the middle of a pack.
Launch packed(const Job& job, Launcher gpu) {
  return [gpu, add = gpu.load("vector_add/tuned/packed.cu", "addPacked"), unaligned = strided(job, gpu),
          extra = Extra{job.settings}, wanted = WantedShape{job.settings},
          inPack = PACK_BYTES / job.plan.buffers[kX].elementBytes()](const GpuPiece& piece) {
    const Address x = piece[kX];
    const Address y = piece[kY];
    if (x.offset % PACK_BYTES != 0 || y.offset % PACK_BYTES != 0) return unaligned(piece);
    const Index packs = piece.rows.count / inPack;
    const auto rest = static_cast<int>(piece.rows.count % inPack);
    const Index packedBytes = packs * PACK_BYTES;
    gpu.launch(add, wanted.covering(packs), x, y, packs, x + packedBytes, y + packedBytes, rest, extra.steps,
               int{extra.scales});
  };
}

GpuKernel usersKernel(const Job& job, Launcher gpu) {
  if (Extra{job.settings}.any()) throw Unavailable{"your kernel does y += x alone; set intensity to 1"};
  if (number(job.settings, "stride") > 1) throw Unavailable{"your kernel sets its own stride; reset that"};
  const GpuKernel once =
      ownKernel(job, gpu, {kX, kY}, [](const GpuPiece& piece) { return std::vector{piece.rows.count}; });
  return {once.name, repeated(job, once.run)};
}

}  // namespace

GpuKernel gpuKernel(const Job& job, Launcher gpu) {
  if (job.variant == kOwnVariant) return usersKernel(job, gpu);
  if (number(job.settings, "stride") > 1) return {"strided accesses", repeated(job, strided(job, gpu))};
  if (job.variant.empty()) return {"16-byte accesses", repeated(job, packed(job, gpu))};
  const bool onlyAdds = !Extra{job.settings}.any() && number(job.settings, "grid") == 0;
  return {"one element a thread", repeated(job, onlyAdds ? simple(job, gpu) : strided(job, gpu))};
}

}  // namespace breakeven::vector_add
