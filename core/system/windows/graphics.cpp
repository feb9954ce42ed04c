#include "core/system/graphics.hpp"

#include <bit>

#include <dxgi1_4.h>
#include <fmt/format.h>
#include <wrl/client.h>

#include "core/base/errors.hpp"
#include "core/system/system.hpp"
#include "core/system/windows/api.hpp"

namespace breakeven::system {
namespace {

using Microsoft::WRL::ComPtr;

bool loads(const std::string& file) try {
  const Library library{file};
  return true;
} catch (const Unavailable&) {
  return false;
}

std::vector<ComPtr<IDXGIAdapter1>> adapters() {
  std::vector<ComPtr<IDXGIAdapter1>> all;
  ComPtr<IDXGIFactory1> factory;
  if (FAILED(CreateDXGIFactory1(IID_PPV_ARGS(&factory)))) return all;
  for (UINT index = 0;; ++index) {
    ComPtr<IDXGIAdapter1> adapter;
    if (FAILED(factory->EnumAdapters1(index, &adapter))) return all;
    all.push_back(adapter);
  }
}

DXGI_ADAPTER_DESC1 describe(const ComPtr<IDXGIAdapter1>& adapter) {
  DXGI_ADAPTER_DESC1 description{};
  adapter->GetDesc1(&description);
  return description;
}

VideoMemory videoMemoryOf(const ComPtr<IDXGIAdapter3>& adapter) {
  DXGI_QUERY_VIDEO_MEMORY_INFO local{};
  DXGI_QUERY_VIDEO_MEMORY_INFO shared{};
  adapter->QueryVideoMemoryInfo(0, DXGI_MEMORY_SEGMENT_GROUP_LOCAL, &local);
  adapter->QueryVideoMemoryInfo(0, DXGI_MEMORY_SEGMENT_GROUP_NON_LOCAL, &shared);
  return {.budget = static_cast<double>(local.Budget),
          .inVram = static_cast<double>(local.CurrentUsage),
          .inRam = static_cast<double>(shared.CurrentUsage)};
}

}  // namespace

std::vector<int> graphicsVendors() {
  std::vector<int> vendors;
  for (const auto& adapter : adapters()) vendors.push_back(static_cast<int>(describe(adapter).VendorId));
  return vendors;
}

std::string adviceOnOpenClDriver(int vendor) {
  if (vendor != kIntel && vendor != kAmd) return "";
  return fmt::format(
      "This machine's {0} GPU has no OpenCL driver. Install {0}'s own graphics driver, which has one.",
      vendor == kIntel ? "Intel" : "AMD");
}

void useSystemsOpenClDrivers() {}

bool hasOpenClLoader() { return loads("OpenCL.dll"); }

bool hasNvidiaDriver() { return loads(cudaDriverFile()); }

std::string cudaDriverFile() { return "nvcuda.dll"; }

std::string nvmlFile() { return "nvml.dll"; }

std::string cudaToolkitFile(std::string_view name, int major) {
  if (name == "nvrtc") return fmt::format("nvrtc64_{}0_0.dll", major);
  return fmt::format("{}64_{}.dll", name, major);
}

VideoMemoryMeter videoMemoryMeterOf(const std::function<CardId()>& idOfCard) {
  const CardId card = idOfCard();
  for (const auto& adapter : adapters()) {
    if (std::bit_cast<CardId>(describe(adapter).AdapterLuid) != card) continue;
    ComPtr<IDXGIAdapter3> accounting;
    if (FAILED(adapter.As(&accounting)) || videoMemoryOf(accounting).budget == 0) break;
    return [accounting] { return videoMemoryOf(accounting); };
  }
  return {};
}

}  // namespace breakeven::system
