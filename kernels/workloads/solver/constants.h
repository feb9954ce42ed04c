#pragma once

// The threads of a block of the tuned kernel.
enum { kBlock = 128 };
