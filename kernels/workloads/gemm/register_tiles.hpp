#pragma once

#include "kernels/harness/launcher.hpp"

namespace breakeven::gemm {

/// Breakeven's own tuned product, in its three sizes of tile.
class RegisterTiles {
 public:
  explicit RegisterTiles(Launcher gpu)
      : gpu_{gpu},
        small_{load("small", 32, 32)},
        narrow_{load("narrow", 128, 32)},
        large_{load("large", 128, 64)} {}

  /// Large tiles reuse more, but only small ones give a small product a block for every multiprocessor.
  void launch(const MatrixProduct& product, Address bias = {}) const {
    const auto& [element, a, b, c, m, n, k] = product;
    const bool fewResults = m * n / gpu_.device().computeUnits < 4096;
    const Tiles& wide = n <= narrow_.columns ? narrow_ : large_;
    const Tiles& tiles = fewResults ? small_ : wide;
    const Index blocks = divideUp(m, tiles.rows) * divideUp(n, tiles.columns);
    gpu_.launch(tiles.kernel, {{blocks}, {256}}, a, b, c, bias, m, n, k);
  }

 private:
  struct Tiles {
    Function* kernel;
    Index rows;
    Index columns;
  };

  [[nodiscard]] Tiles load(const std::string& size, Index rows, Index columns) const {
    return {gpu_.load("gemm/tuned/" + size + "_tiles.cu", "multiply"), rows, columns};
  }

  Launcher gpu_;
  Tiles small_;
  Tiles narrow_;
  Tiles large_;
};

}  // namespace breakeven::gemm
