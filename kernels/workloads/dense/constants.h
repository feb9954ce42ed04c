#pragma once

// The shapes of the tuned kernels.
enum { kWarp = 32, kSlices = 32, kNarrowRows = 64, kNarrowThreads = 128, kPackBytes = 16 };
enum { kFewOutputs = 4, kRowsOfWarp = 4 };
