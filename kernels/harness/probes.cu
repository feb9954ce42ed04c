// For measuring what launches cost.

__global__ void doNothing(void) {}

// Keeps the queue busy for a moment, so that the host can queue what follows before it starts. Each step
// waits for the one before. The host passes numbers that never reach the store, but the compiler cannot know.
__global__ void stayBusy(float* never, float factor, int steps) {
  float value = 1;
  for (int step = 0; step < steps; ++step) value = value * factor + factor;
  if (value < 0) *never = value;
}
