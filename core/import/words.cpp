#include "core/import/words.hpp"

#include <set>

#include "core/base/units.hpp"
#include "core/import/grid.hpp"

namespace breakeven::import {
namespace {

bool isAmong(std::string_view cell, std::initializer_list<std::string_view> any) {
  return std::ranges::count(any, lowerCase(cell)) > 0;
}

void dropEnd(std::string& name, std::size_t from) {
  name.resize(std::min(from, name.size()));
  if (lowerCase(name).ends_with(" in ")) name.resize(name.size() - 3);
  name.resize(name.find_last_not_of(" ([_/,-") + 1);
}

/// A rate's unit, such as "GB/s", is the heading's last part.
bool takeRate(Heading& heading) {
  const std::string_view text =
      std::string_view{heading.name}.substr(0, heading.name.find_last_not_of(")] ") + 1);
  const std::size_t start = text.find_last_of(" ([_") + 1;
  const Unit unit = unitNamed(text.substr(start));
  if (unit.work.empty()) return false;
  heading.unit = unit;
  dropEnd(heading.name, start);
  return true;
}

/// In "items/s" the second divides; in "time/s" it is the unit.
bool isPerSecond(const Heading& heading) {
  const Words& words = heading.words;
  if (words.size() < 2 || secondsPer(words.back()) != 1) return false;
  const std::string& before = words[words.size() - 2];
  const bool slash = lowerCase(heading.name).find(before + "/" + words.back()) != std::string::npos;
  const bool ofTime = isAmong(before, {"t", "time", "cpu", "gpu", "duration", "runtime", "kernel", "total"});
  return before == "per" || (slash && !ofTime);
}

void takeTimeUnit(Heading& heading) {
  const Words& words = heading.words;
  const std::string lower = lowerCase(heading.name);
  for (auto word = words.rbegin(); word != words.rend() && !heading.unit.known(); ++word) {
    const bool last = word == words.rbegin();
    const bool bracketed = lower.find("(" + *word + ")") != std::string::npos ||
                           lower.find("[" + *word + "]") != std::string::npos;
    // Elsewhere, "min" is a minimum, and a lone letter is a name.
    if (*word == "s" && !bracketed && (!last || words.size() == 1)) continue;
    heading.unit.seconds = *word == "min" && bracketed ? 60 : secondsPer(*word);
    if (heading.unit.known() && last) dropEnd(heading.name, lower.rfind(*word));
  }
}

void dropRunNumber(Heading& heading) {
  const Words words = wordsOf(heading.name);
  for (std::size_t i = 0; i < words.size() && !heading.repeated; ++i) {
    const std::string stem = words[i].substr(0, words[i].find_last_not_of("0123456789") + 1);
    const bool numbered = stem != words[i] || (i + 1 < words.size() && looksNumeric(words[i + 1]));
    heading.repeated = numbered && isAmong(stem, {"run", "trial", "try", "rep", "attempt"});
    if (heading.repeated) dropEnd(heading.name, lowerCase(heading.name).rfind(stem));
  }
}

/// As "0 failed", "Failed: 0" and "no mismatch" do.
bool deniesFailure(const Words& words) {
  const auto isCount = [](const std::string& word, const std::string& next) {
    return ((word == "0" || word == "no") && isAmong(next, {"failed", "mismatch", "wrong", "incorrect"})) ||
           (isAmong(word, {"fail", "failed", "mismatch", "wrong", "incorrect"}) && next == "0");
  };
  return std::ranges::adjacent_find(words, isCount) != words.end();
}

/// What a program does before and after the work. Its time is no side's, whichever processor spends it.
bool namesChore(const Words& words) {
  if (hasWord(words, {"total", "with", "without", "including", "incl", "excluding", "excl", "no"}))
    return false;
  return hasWord(words, {"init", "initialization", "initialisation", "initialize", "setup", "warmup",
                         "context", "generation", "generate", "load", "loading", "verification", "verify",
                         "validation", "cleanup"});
}

}  // namespace

Words wordsOf(std::string_view name) {
  Words words(1);
  const auto isLower = [&](std::size_t at) { return at < name.size() && name[at] >= 'a' && name[at] <= 'z'; };
  for (std::size_t i = 0; i < name.size(); ++i) {
    const char c = name[i];
    const bool upper = c >= 'A' && c <= 'Z';
    const bool letter = upper || isLower(i) || (c >= '0' && c <= '9') || static_cast<unsigned char>(c) > 127;
    // "cpuTime" and "GPUTime" are two words each, but "mS" is one.
    const bool starts =
        upper && i > 0 &&
        (isLower(i - 1) ? words.back().size() > 1 : isLower(i + 1) && words.back().size() > 2);
    if ((!letter || starts) && !words.back().empty()) words.emplace_back();
    if (letter) words.back() += lowerCase({&c, 1});
  }
  if (words.back().empty()) words.pop_back();
  return words;
}

bool hasWord(std::span<const std::string> words, std::initializer_list<std::string_view> any) {
  return std::ranges::find_first_of(words, any) != words.end();
}

Heading headingOf(std::string_view text) {
  Heading heading{std::string{text}, wordsOf(text)};
  const bool rate = takeRate(heading);
  const bool otherRate = !rate && isPerSecond(heading);
  if (!rate && !otherRate) takeTimeUnit(heading);
  dropRunNumber(heading);
  if (heading.name.empty() && (heading.unit.known() || heading.repeated))
    heading.name = rate ? "rate" : "time";
  heading.words = wordsOf(heading.name);
  if (otherRate) heading.words.emplace_back("rate");
  return heading;
}

std::optional<Route> routeNamed(std::string_view name) {
  const auto words = wordsOf(name);
  const std::string lower = lowerCase(name);
  const auto mentions = [&](std::string_view part) { return lower.find(part) != std::string::npos; };
  if (lower.starts_with("not "))
    return routeNamed(name.substr(4)) == Route::GpuCopies ? std::optional{Route::CpuSingle} : std::nullopt;
  const bool gpu = mentions("gpu") || mentions("cuda") || mentions("cublas");
  if ((gpu && mentions("cpu")) || namesChore(words)) return std::nullopt;
  const bool leavesCopiesOut = hasWord(words, {"without", "excluding", "excl", "no"}) &&
                               (mentions("cop") || mentions("cpy") || mentions("transfer"));
  if (gpu && leavesCopiesOut) return Route::GpuResident;
  if (hasWord(words, {"omp", "openmp", "tbb", "mkl", "pthreads", "openblas"}) && !gpu)
    return Route::CpuParallel;
  if (mentions("cpu"))
    return hasWord(words, {"parallel", "threads", "cores", "multi"}) ? Route::CpuParallel : Route::CpuSingle;
  if (hasWord(words, {"kernel", "resident"})) return Route::GpuResident;
  if (partNamed(words) && !gpu) return std::nullopt;
  if (gpu || hasWord(words, {"device", "cub", "thrust", "cupy", "opencl", "hip"})) return Route::GpuCopies;
  if (hasWord(words, {"host", "serial", "sequential", "seq", "numpy", "eigen"})) return Route::CpuSingle;
  return std::nullopt;
}

std::optional<Role> partNamed(const Words& words) {
  const std::string joined = fmt::format("{}", fmt::join(words, ""));
  const auto spells = [&](std::initializer_list<std::string_view> parts) {
    return std::ranges::any_of(parts,
                               [&](std::string_view part) { return joined.find(part) != std::string::npos; });
  };
  if (hasWord(words, {"with", "without", "total", "including", "incl", "excluding", "excl", "no"}))
    return std::nullopt;
  if (spells({"d2h", "dtoh", "tohost", "tocpu", "download", "copyout", "copyback", "fromgpu", "fromdev"}))
    return Role::Download;
  if (spells({"h2d", "htod", "todev", "upload", "copyin", "togpu"})) return Role::Upload;
  if (hasWord(words, {"cpu"})) return std::nullopt;
  const bool kernel = spells({"kernel", "compute"});
  const bool overhead = spells({"alloc", "free", "transfer", "memcpy", "copy", "copies"});
  // Both together, as in "kernel + copies", are a whole.
  if (kernel == overhead) return std::nullopt;
  return kernel ? Role::Kernel : Role::Overhead;
}

Words distinctionOf(const Words& words) {
  Words rest = words;
  std::erase_if(rest, [](const std::string& word) {
    const bool plain = isAmong(
        word, {"cpu",  "gpu",  "cuda",   "bm",  "t",         "host", "device", "to", "from", "in", "out",
               "back", "data", "memory", "mem", "execution", "exec", "avg",    "h",  "d",    "h2"});
    return plain || namesTime({word}) || partNamed({word});
  });
  return rest;
}

bool namesSize(const Words& words) {
  return !namesSetting(words) && hasWord(words, {"n", "size", "sizes", "elements", "elems", "length", "len",
                                                 "bytes", "dim", "dimension", "width", "batch"});
}

bool namesTime(const Words& words) {
  return hasWord(words, {"time", "elapsed", "duration", "runtime", "latency", "total", "median", "mean"});
}

bool namesSetting(const Words& words) {
  const bool ofLaunch = hasWord(words, {"block", "blocks", "grid", "tile", "chunk", "threads", "blocksize"});
  const bool ofCurve = hasWord(words, {"cpu", "gpu", "cuda", "omp", "openmp", "time"});
  return ofLaunch && !ofCurve;
}

bool namesCounter(const Words& words) {
  return words.empty() ||
         hasWord(words, {"run", "trial", "rep", "repeat", "repetition", "iteration", "sample", "samples",
                         "index", "id", "timestamp", "date", "note", "notes", "comment", "comments"});
}

bool namesCalls(const Words& words) {
  return hasWord(words, {"iterations", "iters", "repeats", "reps", "repetitions", "calls", "runs"});
}

bool namesDerived(const Words& words) {
  static const std::set<std::string, std::less<>> kDerived{
      "speedup",     "speed",      "ratio",    "relative",  "vs",       "factor",     "percent",
      "pct",         "rate",       "gflops",   "tflops",    "flops",    "gbps",       "bandwidth",
      "bw",          "throughput", "error",    "err",       "std",      "stddev",     "stdev",
      "sd",          "noise",      "variance", "deviation", "checksum", "efficiency", "occupancy",
      "utilization", "difference", "diff",     "delta",     "saved",    "cycles",     "timestamp",
      "count",       "kb",         "kib",      "mb",        "mib",      "gb",         "gib",
      "power",       "energy"};
  return std::ranges::any_of(words, [](const std::string& word) { return kDerived.contains(word); });
}

bool namesCheck(const Words& words) {
  return hasWord(words, {"check", "verified", "verify", "verification", "correct", "correctness", "status",
                         "valid", "validation", "result", "match", "passed", "pass", "ok", "test"});
}

bool isGap(std::string_view cell) {
  if (cell.starts_with("-1"))
    return cell.substr(2, cell.find(' ') - 2).find_first_not_of(".,0eE+") == std::string_view::npos;
  const bool ofSpreadsheet = cell.starts_with('#') && (cell.ends_with('!') || cell.ends_with('?'));
  return ofSpreadsheet || (!looksNumeric(cell) && isAmong(cell, {"-",
                                                                 "--",
                                                                 "–",
                                                                 "—",
                                                                 "−1",
                                                                 "na",
                                                                 "n/a",
                                                                 "#n/a",
                                                                 "nan",
                                                                 "none",
                                                                 "null",
                                                                 "oom",
                                                                 "out of memory",
                                                                 "timeout",
                                                                 "failed",
                                                                 "fail",
                                                                 "error",
                                                                 "skipped",
                                                                 "x",
                                                                 "dnf",
                                                                 "inf"}));
}

Status statusOfGap(std::string_view cell) {
  if (isAmong(cell, {"oom", "out of memory"})) return Status::OutOfMemory;
  return isAmong(cell, {"fail", "failed", "error"}) ? Status::Failed : Status::Skipped;
}

std::optional<bool> passed(std::string_view cell) {
  if (isAmong(cell, {"pass", "passed", "ok", "true", "yes", "correct", "success", "match", "1", "✓", "✅"}))
    return true;
  if (isAmong(cell,
              {"fail", "failed", "false", "no", "wrong", "incorrect", "mismatch", "error", "0", "✗", "❌"}))
    return false;
  return std::nullopt;
}

bool reportsFailure(std::string_view line) {
  const Words words = wordsOf(line);
  const auto says = [&](std::initializer_list<std::string_view> any) { return hasWord(words, any); };
  if (says({"match", "matches", "allclose", "correct", "equal"}) && says({"not", "false"})) return true;
  if (lowerCase(line).starts_with("gpuassert") || lowerCase(line).starts_with("cuda error"))
    return !says({"no"});
  return says({"fail", "failed", "incorrect", "mismatch", "wrong"}) && !deniesFailure(words);
}

bool isSummary(std::string_view cell) {
  return !looksNumeric(cell) &&
         isAmong(cell, {"average", "avg", "mean", "median", "total", "sum", "min", "max"});
}

}  // namespace breakeven::import
