#pragma once

#include <string>

namespace breakeven {

/// What one call asks of any GPU, counted from the workload's definition. The model works from this.
struct Demand {
  /// The buffers, and those of them that a path with copies moves.
  double buffers = 0;
  double uploads = 0;
  double uploadBytes = 0;
  double downloads = 0;
  double downloadBytes = 0;
  /// Whether copies can overlap with compute.
  bool splits = false;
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
  /// A library's matrix product, which can use tensor cores for f64.
  bool matrixUnits = false;
  /// How often the kernel takes `roundTripBytes` to the host and back between its launches.
  double roundTrips = 0;
  double roundTripBytes = 0;

  /// What decides the time, if that is something the model lacks.
  std::string beyondModel;
};

}  // namespace breakeven
