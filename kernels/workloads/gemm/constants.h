#pragma once

// The edge of a block of the tiled kernel, in threads, and of its tiles, in elements.
enum { kTile = 16 };
