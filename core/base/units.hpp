#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace breakeven {

constexpr std::int64_t kKiB = 1024;
constexpr std::int64_t kMiB = 1024 * kKiB;
constexpr std::int64_t kGiB = 1024 * kMiB;

/// The largest number that a size or parameter may hold.
constexpr std::int64_t kLargestQuantity = 1'000'000'000'000'000;

/// Reads a whole number as people type it: 131072, 64k, 1.5M, 2^20, 1e8, 5*10^8, 4GiB.
/// k, M, G and T are powers of 1,000; Ki, Mi, Gi and Ti of 1,024.
std::int64_t parseQuantity(std::string_view text);

/// Seconds for a unit such as "ms", "µs" or "seconds", in lower case; 0 if it is no unit of time.
double secondsPer(std::string_view unit);
/// Reads "5us" or "1.5 ms".
double parseDuration(std::string_view text);
std::string lowerCase(std::string_view text);

/// To two significant digits, as someone would pick a size.
std::int64_t roundSize(double size);

/// A short text that `parseQuantity` reads back exactly: 4096, 100M, 128Mi.
std::string formatExact(std::int64_t value);

/// For reading, to three digits: "4,096", "65.5k", "134M".
std::string formatCount(double value);
std::string formatBytes(double bytes);
std::string formatTime(double seconds);
std::string formatRatio(double ratio);
/// "2.95 TB/s" from 2.95e12 and "B/s".
std::string formatRate(double perSecond, std::string_view unit);

}  // namespace breakeven
