#pragma once

#include "kernels/cpu/eigen.hpp"

namespace breakeven::cpu {

/// C = A·B, in float or double. Each member has a tile of C, and helps with the others' when it is done.
template <class T>
void multiply(const Matrix<T>& a, const Matrix<T>& b, Matrix<T> c, const Team& team);

}  // namespace breakeven::cpu
