#include "kernels/devices/nvrtc/diagnostics.hpp"

#include <charconv>

#include "core/base/code_tokens.hpp"
#include "core/base/plain_text.hpp"
#include "kernels/devices/nvrtc/rewriting.hpp"

namespace breakeven::nvrtc {
namespace {

constexpr std::size_t kLongestLog = 2000;
constexpr std::string_view kError = "error: ";

bool contains(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

/// 7 for a row that starts with "your-kernel.cu(7)", and 0 for one about anything else.
int lineNamedBy(std::string_view row) {
  if (!row.starts_with(fmt::format("{}(", kOwnFile))) return 0;
  const std::string rest{row.substr(kOwnFile.size() + 1)};
  int line = 0;
  std::from_chars(rest.data(), rest.data() + rest.size(), line);
  return line;
}

/// Empty if the compiler's own words are enough.
std::string adviceFor(std::string_view error, const Signature& signature) {
  if (error.starts_with(kPlanFile))
    return fmt::format("for this workload, the file needs void launch({})", signature.parameters);
  const bool lacksHostCode = contains(error, "\"cuda") || contains(error, "'cuda") ||
                             contains(error, "\"std\"") || contains(error, "open source file") ||
                             contains(error, "Stream");
  if (!lacksHostCode) return "";
  return "Breakeven makes the copies, and launch can only launch kernels in the default stream and call "
         "cudaMalloc, cudaMemset, cudaMemcpyToSymbol and cudaFree; for other host code or headers, use "
         "`breakeven-cli time`";
}

}  // namespace

std::string logFor(const OwnKernel& kernel, std::string_view log) {
  const std::vector<std::string_view> source = linesOfCode(kernel.source);
  // The errors that follow from a missing kernel only repeat the first.
  const auto rows = linesOfCode(log.substr(0, std::min(kLongestLog, log.find("\n__nv_name_map"))));
  std::vector<std::string> shown;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    shown.push_back(replaced(rows[i], kOwnFile, kernel.name));
    const auto line = static_cast<std::size_t>(lineNamedBy(rows[i]));
    const bool quotesRewritten = i + 1 < rows.size() && contains(rows[i + 1], "breakeven::");
    if (line == 0 || line > source.size() || !quotesRewritten) continue;
    shown.push_back(fmt::format("  {:.200}", source[line - 1]));
    // The row after the quotation points into it.
    i += 2;
  }
  return fmt::format("{}", fmt::join(shown, "\n"));
}

CompileError errorFor(const OwnKernel& kernel, const Signature& signature, std::string_view log) {
  const auto rows = linesOfCode(log);
  const auto found = std::ranges::find_if(rows, [](std::string_view row) { return contains(row, kError); });
  const std::string_view row = found == rows.end() ? log.substr(0, log.find('\n')) : *found;
  std::string first{contains(row, kError) ? row.substr(row.find(kError) + kError.size()) : row};
  std::string message = fmt::format("{} does not compile:\n{}", kernel.name, logFor(kernel, log));
  if (const std::string advice = adviceFor(row, signature); !advice.empty()) {
    first += "; " + advice;
    message += "\nNote: " + advice + ".";
  }
  CompileError error{message};
  error.first = first;
  error.line = lineNamedBy(row);
  return error;
}

}  // namespace breakeven::nvrtc
