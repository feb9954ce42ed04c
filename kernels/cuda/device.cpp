#include "kernels/cuda/device.hpp"

#include "core/measure/clock.hpp"
#include "core/measure/statistics.hpp"

namespace breakeven::cuda {
namespace {

cudaDeviceProp propertiesOf(int device) {
  cudaDeviceProp properties{};
  check(cudaGetDeviceProperties(&properties, device));
  return properties;
}

/// Memory moves on both edges of its clock, and a multiply-add is two operations.
Roofs ratedRoofsOf(int device, const cudaDeviceProp& properties) {
  const auto attribute = [&](cudaDeviceAttr which) {
    int value = 0;
    check(cudaDeviceGetAttribute(&value, which, device));
    return static_cast<double>(value);
  };
  const int capability = (10 * properties.major) + properties.minor;
  const bool narrow = capability == 60 || properties.major == 7 || capability == 80;
  const double lanes = (narrow ? 64.0 : 128.0) * properties.multiProcessorCount;
  const double f32 = 2 * lanes * 1e3 * attribute(cudaDevAttrClockRate);
  const double busBytes = attribute(cudaDevAttrGlobalMemoryBusWidth) / 8;
  return {.memory = 2 * busBytes * 1e3 * attribute(cudaDevAttrMemoryClockRate),
          .f32 = f32,
          .f64 = f32 / std::max(1.0, attribute(cudaDevAttrSingleToDoublePrecisionPerfRatio))};
}

std::string versionText(int version) { return fmt::format("{}.{}", version / 1000, version % 1000 / 10); }

}  // namespace

std::byte* PinnedPool::provide(Index bytes) {
  if (bytes > bytes_) {
    *this = {};
    memory_ = allocatePinned(roundUp(bytes, 2 * kMiB));
    bytes_ = roundUp(bytes, 2 * kMiB);
  }
  return memory_.get();
}

void Device::payOnce(std::string what, const std::function<void()>& action) {
  oneOffs_.push_back({std::move(what), secondsOf(action)});
}

void Device::open(int index) {
  int driver = 0;
  int count = 0;
  const cudaError_t error = cudaGetDeviceCount(&count);
  static_cast<void>(cudaDriverGetVersion(&driver));
  if (driver == 0 && error == cudaErrorInsufficientDriver) throw Unavailable{"no NVIDIA driver was found"};
  if (error == cudaErrorInsufficientDriver) {
    throw Unavailable{
        fmt::format("the NVIDIA driver supports CUDA {}, and this build needs {}; update the driver",
                    versionText(driver), versionText(CUDART_VERSION))};
  }
  if (error == cudaErrorNoDevice) throw Unavailable{"the NVIDIA driver found no GPU"};
  check(error);
  if (index < 0 || index >= count)
    throw Unavailable{fmt::format("there is no GPU {}: this machine has {}, counted from 0", index, count)};
  for (int card = 0; count > 1 && card < count; ++card)
    cards_.emplace_back(static_cast<const char*>(propertiesOf(card).name));
  check(cudaSetDevice(index));
  info_.cudaVersion = versionText(driver);
}

Device::Device(int index) {
  payOnce("CUDA context", [&] { open(index); });
  const cudaDeviceProp properties = propertiesOf(index);
  info_.name = static_cast<const char*>(properties.name);
  info_.computeCapability = fmt::format("{}.{}", properties.major, properties.minor);
  info_.multiprocessors = properties.multiProcessorCount;
  info_.vramBytes = static_cast<Index>(properties.totalGlobalMem);
  info_.l2Bytes = properties.l2CacheSize;
  info_.ratedRoofs = ratedRoofsOf(index, properties);

  stream_ = makeStream();
  start_ = makeEvent();
  end_ = makeEvent();
  payOnce("first launch", [&] {
    launchEmptyKernel(stream());
    const cudaError_t error = cudaGetLastError();
    if (error == cudaErrorNoKernelImageForDevice || error == cudaErrorJitCompilationDisabled ||
        error == cudaErrorUnsupportedPtxVersion) {
      throw Unavailable{
          fmt::format("this build has no code for the {} (compute capability {}); try BREAKEVEN_ENV=cuda12",
                      info_.name, info_.computeCapability)};
    }
    check(error);
    check(cudaStreamSynchronize(stream()));
  });
  std::vector<double> readings(31);
  for (double& reading : readings) reading = timeOnStream([] {});
  eventCost_ = median(readings);
}

Blas* Device::blas() {
  if (!blas_) {
    try {
      payOnce(std::string{kStartingBlas}, [&] { blas_ = std::make_unique<Blas>(stream()); });
    } catch (const Unavailable&) {
      blas_ = nullptr;
    }
  }
  return blas_ ? blas_->get() : nullptr;
}

LoadedKernel& Device::own() {
  if (!own_) throw Unavailable{"no kernel of your own is chosen"};
  return *own_;
}

double Device::usableVram() const {
  std::size_t free = 0;
  std::size_t total = 0;
  check(cudaMemGetInfo(&free, &total));
  const double margin = std::max<double>(256 * kMiB, 0.05 * static_cast<double>(info_.vramBytes));
  return std::max(0.0, static_cast<double>(free) - margin);
}

std::byte* Device::staging() {
  if (!staging_) payOnce(std::string{kPinningPool}, [&] { staging_ = allocatePinned(kStagingBytes); });
  return staging_.get();
}

double Device::timeOnStream(const std::function<void()>& enqueue) {
  check(cudaEventRecord(start_.get(), stream()));
  enqueue();
  check(cudaEventRecord(end_.get(), stream()));
  return secondsBetween(start_, end_);
}

void Device::evictCache() {
  const Index bytes = 2 * info_.l2Bytes;
  if (!cacheFiller_) cacheFiller_ = allocateDevice(bytes);
  check(cudaMemsetAsync(cacheFiller_.get(), 0, static_cast<std::size_t>(bytes), stream()));
  check(cudaStreamSynchronize(stream()));
}

}  // namespace breakeven::cuda
