#include "core/formats/png_runs.hpp"

#include <cstring>
#include <map>
#include <span>

#include <png.h>

#include "core/base/ids.hpp"
#include "core/formats/decoding.hpp"

namespace breakeven {
namespace {

constexpr png_uint_32 kMostChunks = 64;

void readBytes(png_structp png, png_bytep to, std::size_t count) {
  auto& unread = *static_cast<std::string_view*>(png_get_io_ptr(png));
  if (count > unread.size()) png_error(png, "it is cut short");
  std::memcpy(to, unread.data(), count);
  unread.remove_prefix(count);
}

/// libpng reports errors by a long jump, so nothing here has a destructor.
bool readHead(png_structp png, png_infop info) {
  if (setjmp(png_jmpbuf(png)) != 0) return false;  // NOLINT(modernize-avoid-setjmp-longjmp)
  png_read_info(png, info);
  return true;
}

/// Only iTXt chunks hold UTF-8.
std::string textIn(const png_text& chunk) {
  return chunk.compression >= PNG_ITXT_COMPRESSION_NONE ? chunk.text : decoded(chunk.text, "ISO-8859-1");
}

std::map<std::string, std::string> textsIn(std::string_view bytes) {
  const auto fail = [](png_structp png, png_const_charp /*message*/) { png_longjmp(png, 1); };
  const auto ignore = [](png_structp /*png*/, png_const_charp /*message*/) {};
  png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, nullptr, fail, ignore);
  png_infop info = png_create_info_struct(png);
  png_set_read_fn(png, &bytes, readBytes);
  png_set_chunk_cache_max(png, kMostChunks);
  const bool read = readHead(png, info);
  png_textp chunks = nullptr;
  const int count = read ? png_get_text(png, info, &chunks, nullptr) : 0;
  std::map<std::string, std::string> texts;
  for (const png_text& chunk : std::span{chunks, static_cast<std::size_t>(count)})
    texts[chunk.key] = textIn(chunk);
  png_destroy_read_struct(&png, &info, nullptr);
  if (!read) throw InputError{"it is a damaged PNG"};
  return texts;
}

}  // namespace

std::string pngKeyOf(std::size_t run) { return fmt::format("Breakeven run {}", run + 1); }

bool isPng(std::string_view bytes) { return bytes.starts_with("\x89PNG"); }

std::vector<std::pair<std::string, std::string>> runsInPng(std::string_view bytes) {
  const auto texts = textsIn(bytes);
  std::vector<std::pair<std::string, std::string>> runs;
  while (texts.contains(pngKeyOf(runs.size()))) {
    const std::string& text = texts.at(pngKeyOf(runs.size()));
    const std::size_t end = std::min(text.find('\n'), text.size());
    runs.emplace_back(text.substr(0, end), text.substr(end));
  }
  if (runs.empty())
    throw InputError{
        "the picture holds no run: Breakeven did not export it, or an editor has saved it since"};
  return runs;
}

}  // namespace breakeven
