#pragma once

// The threads of a block, and the widest access that one of them can make.
enum { kBlock = 256, kPackBytes = 16 };
