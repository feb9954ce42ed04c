#pragma once

#include <optional>
#include <string>

#include "core/model/cause.hpp"
#include "core/model/settings.hpp"
#include "core/model/vram_policy.hpp"

namespace breakeven {

/// What a teaching kernel does wrong, as its author declares it.
struct Mistake {
  Cause cause = Cause::Unknown;
  /// A clause, such as "every thread adds to the same total".
  std::string what;
  /// The settings without it. Empty where the cure is another variant.
  Settings undone;
  /// For a mistake that costs nothing while the GPU is not full: a sentence on why.
  std::string excuse;
};

/// What one call asks of any GPU, counted from the workload's definition. The model and the
/// explanations work from this.
struct Demand {
  /// The buffers, and those of them that a path with copies moves.
  double buffers = 0;
  double uploads = 0;
  double uploadBytes = 0;
  double downloads = 0;
  double downloadBytes = 0;
  VramRules vram;
  /// Whether copies can overlap with compute.
  bool splits = false;
  /// Whether a part of a buffer can spill, and not only the whole of it.
  bool spillsInParts = false;
  /// Whether every row of the work reads a buffer that grows with the size.
  bool rereads = false;

  double launches = 1;
  /// How often the host waits for the GPU.
  double waits = 1;
  /// The launches are replayed as one graph.
  bool graph = false;
  /// How many results can be computed at the same time.
  double threads = 1;
  /// The most blocks of a launch, and so the most multiprocessors at work; 0 without a limit.
  double blocks = 0;
  double blockThreads = 256;
  /// The results that a thread takes at a time.
  double resultsOfThread = 1;
  /// For a launch shape that the user set: the blocks that a launch starts, and how often each thread loops.
  double startedBlocks = 0;
  double turnsOfThread = 0;
  /// The bytes that it moves beyond the fewest possible, such as in a second pass over its output.
  double extraTraffic = 0;
  /// Those of them that the last cache need not move, since it serves smaller pieces than the memory does.
  double sparedByCache = 0;
  /// Where its accesses do not coalesce: the sectors that they touch, as the simulator counts them.
  double scatteredSectors = 0;
  /// How many of those the first cache serves at a time, since they lie in different banks.
  double sectorsAtOnce = 1;
  /// Some threads take far longer than others.
  bool uneven = false;
  /// The host threads that may stage a pipelined call's data; 0 for all.
  double stagingThreads = 0;
  /// For a launch shape that the user set: the settings that leave it to the kernel again.
  Settings usualShape;
  /// The variant whose kernel it runs at these settings, if that is not its own.
  std::optional<std::string> sameAs;
  /// It calls a library.
  bool library = false;
  /// A library's matrix product, which can use tensor cores for f64.
  bool matrixUnits = false;
  bool tf32 = false;
  /// For work in f64: the settings that make it f32.
  std::optional<Settings> inF32;
  /// How often the kernel takes `roundTripBytes` to the host and back between its launches.
  double roundTrips = 0;
  double roundTripBytes = 0;

  std::optional<Mistake> mistake;
  /// Whether the variant's cure is the faster kernel at these settings.
  bool cureHelps = true;
  /// Its copies are those of a matrix product.
  bool product = false;
  /// Whether the host stages its tiles at the pace of the model's calibration.
  bool usualStaging = true;
  /// What decides the time, if that is something the model lacks.
  std::string beyondModel;
};

}  // namespace breakeven
