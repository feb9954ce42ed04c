#pragma once

// What differs between systems about graphics cards and their drivers.

#include <array>
#include <cstdint>
#include <functional>
#include <string>
#include <vector>

namespace breakeven::system {

// Makers, by their numbers on the PCI bus.
constexpr int kAmd = 0x1002;
constexpr int kIntel = 0x8086;
constexpr int kMicrosoft = 0x1414;
constexpr int kNvidia = 0x10DE;

/// The makers of the machine's graphics cards.
std::vector<int> graphicsVendors();
/// The sentence on how to get this maker's OpenCL driver; empty if there is none to give.
std::string adviceOnOpenClDriver(int vendor);
/// Has the OpenCL loader that comes with Breakeven look for drivers where the system keeps them.
void useSystemsOpenClDrivers();
/// Windows has the loader only where a driver has brought it.
bool hasOpenClLoader();

bool hasNvidiaDriver();
// The names of NVIDIA's libraries.
std::string cudaDriverFile();
std::string nvmlFile();
/// `name` is "cublas" or "nvrtc", and `major` is CUDA's version.
std::string cudaToolkitFile(std::string_view name, int major);

/// What the system accounts to this process on one card, in bytes.
struct VideoMemory {
  /// The VRAM that it may keep. What it holds beyond that is moved to the RAM.
  double budget = 0;
  double inVram = 0;
  /// Pinned memory, and what the driver has put there for want of VRAM.
  double inRam = 0;
};

/// Windows' name for a card.
using CardId = std::array<std::uint8_t, 8>;
using VideoMemoryMeter = std::function<VideoMemory()>;

/// Empty where the system does not know this card, or never moves a card's memory, as on Linux. There it does
/// not ask for the id, since compute-sanitizer reports the driver's refusal as an error.
VideoMemoryMeter videoMemoryMeterOf(const std::function<CardId()>& idOfCard);

}  // namespace breakeven::system
