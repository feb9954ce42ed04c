#pragma once

// Above an intensity of 1, x first passes through steps of x = x * SCALE + SHIFT. They converge so slowly
// that skipping one shows.
#define SCALE (1 - 0x1p-10F)
#define SHIFT 0x1p-11F

// The widest access that a thread can make.
#define PACK_BYTES 16
