// One step on a grid of n by n cells, with one thread for each: a cell becomes the mean of its four
// neighbours, and the border stays. If there is a `residual`, it is raised to the largest change. If an
// `earlier` one shows that the grid has converged, there is nothing left to do.
__global__ void relax(const float* from, float* to, int n, int* residual, const float* earlier,
                      float tolerance) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n * n || (earlier && *earlier < tolerance)) return;
  int row = i / n;
  int column = i % n;
  float value = from[i];
  if (row > 0 && row < n - 1 && column > 0 && column < n - 1)
    value = (from[i - 1] + from[i + 1] + from[i - n] + from[i + n]) / 4;
  to[i] = value;
  if (!residual) return;

  // There is no atomic maximum of floats, but those that are not negative compare as their bits do.
  int change = __float_as_int(fabsf(value - from[i]));
  if (change > *residual) atomicMax(residual, change);
}
