#pragma once

// The model: a call's time from what it asks, a GPU's published figures, and costs that were measured on one
// card.

#include "core/analysis/curve.hpp"
#include "core/model/demand.hpp"

namespace breakeven::whatif {

/// From this many bytes on, a call's buffers take the driver far longer to allocate.
inline constexpr double kLargeData = 2 << 20;

/// One copy's time, by its bytes.
struct PageableCopies {
  Curve upload;
  Curve download;
};

/// What the host and the driver add. All GPUs are assumed to sit in the machine that these were measured on.
struct HostCosts {
  /// One launch and its wait; each further launch; the same two for a graph.
  double launch = 0;
  double queued = 0;
  double graph = 0;
  double graphNode = 0;
  /// Waiting for a copy, with no kernel.
  double wait = 0;
  /// Launching a graph without waiting for it.
  double graphQueued = 0;
  /// Allocating and freeing one buffer.
  double allocation = 0;
  /// Allocating and freeing all buffers of large data.
  double largeAllocation = 0;
  double pinnedLatency = 0;
  /// The share of the bus's rate that a copy from pinned memory reaches.
  double busShare = 0;
  /// The host's memory sets the pace of these.
  PageableCopies copies;
  /// A matrix product's copies run at a pace of their own.
  PageableCopies productCopies;
  /// A pipelined call, by the bytes of its busier direction.
  Curve staging;
};

/// In bytes a second, of a large upload from ordinary memory.
double copyRateOf(const HostCosts& host);
/// Gives all ordinary copies this pace, and leaves their latency.
void setCopyRate(HostCosts& host, double rate);

/// How well one kernel uses a GPU. It is assumed to do as well on any other.
struct KernelShares {
  /// Of the memory's peak; the same for all kernels.
  double memory = 0.9;
  /// The bytes a second that each multiprocessor would work through, were the memory infinitely fast.
  double appetite = 2e11;
  double arithmetic = 0.75;
  /// With this many results to compute for each multiprocessor, it reaches half its rate.
  double threadsToFill = 1024;
  /// What each of its launches takes beyond a plain launch, such as a library's own work.
  double overhead = 0;
  /// The bytes a second that each multiprocessor gets of data that is in the last cache.
  double cacheRate = 4e10;
  /// The scattered sectors that each multiprocessor looks up in a second.
  double sectorRate = 2e9;
  /// What the whole chip takes to start a block.
  double blockSeconds = 1e-9;
  /// What a looping thread waits for memory in each turn.
  double latency = 5e-7;
  /// A recording of the kernel has set these.
  bool calibrated = false;
};

struct Call {
  Work work;
  Demand demand;
  /// The bytes beyond VRAM, and whether they are streamed or spilled.
  double overflow = 0;
  bool streamed = false;
};

struct Gpu {
  GpuPreset preset;
  HostCosts host;
  KernelShares shares;
  bool infinite = false;
};

/// Fills in the timing and phases for the point's route.
void predict(const Gpu& gpu, const Call& call, Point& point);

}  // namespace breakeven::whatif
