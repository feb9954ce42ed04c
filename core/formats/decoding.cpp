#include "core/formats/decoding.hpp"

#include <memory>

#include <iconv.h>
#include <magic.h>

#include "core/base/ids.hpp"

namespace breakeven {
namespace {

std::string encodingOf(std::string_view bytes) {
  const int onlyEncoding =
      MAGIC_MIME_ENCODING | MAGIC_NO_CHECK_SOFT | (MAGIC_NO_CHECK_BUILTIN & ~MAGIC_NO_CHECK_ENCODING);
  const std::unique_ptr<magic_set, decltype(&magic_close)> magic{magic_open(onlyEncoding), magic_close};
  const std::size_t all = bytes.size();
  magic_setparam(magic.get(), MAGIC_PARAM_ENCODING_MAX, &all);
  // Encodings need no database of file types.
  magic_load(magic.get(), "/dev/null");
  const char* name = magic_buffer(magic.get(), bytes.data(), bytes.size());
  if (name == nullptr || name == std::string_view{"binary"})
    throw InputError{"it is not text; save it as CSV or .xlsx"};
  const bool western = name == std::string_view{"iso-8859-1"} || name == std::string_view{"unknown-8bit"};
  return western ? "CP1252" : name;
}

}  // namespace

std::string decoded(std::string_view bytes) { return decoded(bytes, encodingOf(bytes)); }

std::string decoded(std::string_view bytes, const std::string& encoding) {
  iconv_t opened = iconv_open("UTF-8", encoding.c_str());
  if (reinterpret_cast<std::intptr_t>(opened) == -1)
    throw InputError{fmt::format("its encoding, {}, is not supported", encoding)};
  const std::unique_ptr<void, decltype(&iconv_close)> converter{opened, iconv_close};
  std::string source{bytes};
  std::string text(encoding.ends_with("ascii") || encoding == "utf-8" ? bytes.size() : 3 * bytes.size(),
                   '\0');
  char* from = source.data();
  char* to = text.data();
  std::size_t unread = source.size();
  std::size_t room = text.size();
  iconv(converter.get(), &from, &unread, &to, &room);
  text.resize(text.size() - room);
  if (unread > 0) {
    throw InputError{fmt::format("line {} is not {} text; in a spreadsheet, save as “CSV UTF-8”",
                                 std::ranges::count(text, '\n') + 1, encoding)};
  }
  if (text.starts_with("\xEF\xBB\xBF")) text.erase(0, 3);
  return text;
}

}  // namespace breakeven
