// Passes for the library of an NVIDIA driver that supports CUDA 11.4.

extern "C" [[gnu::visibility("default")]] int cuDriverGetVersion(int* version) {
  *version = 11'040;
  return 0;
}
