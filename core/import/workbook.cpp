#include <memory>

#include <pugixml.hpp>
#include <zip.h>

#include "core/base/ids.hpp"
#include "core/base/plain_text.hpp"
#include "core/import/document.hpp"

namespace breakeven::import {
namespace {

/// Of all unpacked parts together, and of the text that they make.
constexpr std::size_t kMostUnpacked = 100'000'000;
constexpr std::size_t kMostSheetColumns = 256;

[[noreturn]] void refuseAsLarge() { throw InputError{"the workbook unpacks to over 100 MB"}; }

class Workbook {
 public:
  explicit Workbook(std::string_view bytes) {
    zip_source_t* source = zip_source_buffer_create(bytes.data(), bytes.size(), 0, nullptr);
    archive_.reset(zip_open_from_source(source, ZIP_RDONLY, nullptr));
    if (archive_) return;
    zip_source_free(source);
    throw InputError{"it is a damaged workbook"};
  }

  /// The name and the text of each sheet that has any.
  std::vector<std::pair<std::string, std::string>> sheets() {
    const pugi::xml_document book = part("xl/workbook.xml");
    const pugi::xml_document links = part("xl/_rels/workbook.xml.rels");
    const pugi::xml_document shared = part("xl/sharedStrings.xml");
    if (!book.child("workbook")) throw InputError{"it is a ZIP file, but no .xlsx workbook"};
    for (const pugi::xml_node text : shared.child("sst").children("si")) shared_.push_back(textIn(text));
    std::vector<std::pair<std::string, std::string>> found;
    for (const pugi::xml_node sheet : book.child("workbook").child("sheets").children("sheet")) {
      const auto link =
          links.child("Relationships").find_child_by_attribute("Id", sheet.attribute("r:id").value());
      const std::string target = link.attribute("Target").value();
      std::string text = tableOf(part(target.starts_with('/') ? target.substr(1) : "xl/" + target));
      if (!text.empty()) found.emplace_back(printableLine(sheet.attribute("name").value()), std::move(text));
    }
    return found;
  }

 private:
  /// Empty if the workbook lacks it.
  pugi::xml_document part(const std::string& name) {
    pugi::xml_document document;
    zip_stat_t entry{};
    if (zip_stat(archive_.get(), name.c_str(), 0, &entry) != 0) return document;
    if (entry.size > kMostUnpacked - unpacked_) refuseAsLarge();
    unpacked_ += entry.size;
    const std::unique_ptr<zip_file_t, decltype(&zip_fclose)> file{zip_fopen(archive_.get(), name.c_str(), 0),
                                                                  zip_fclose};
    std::string xml(entry.size, '\0');
    const bool read = file && zip_fread(file.get(), xml.data(), xml.size()) == std::ssize(xml);
    if (!read || !document.load_buffer(xml.data(), xml.size(), pugi::parse_default, pugi::encoding_utf8))
      throw InputError{"it is a damaged workbook"};
    return document;
  }

  /// A text is one piece, or several in different styles.
  static std::string textIn(pugi::xml_node holder) {
    std::string text = holder.child_value("t");
    for (const pugi::xml_node piece : holder.children("r")) text += piece.child_value("t");
    std::ranges::replace(text, '"', '\'');
    return printableLine(text);
  }

  [[nodiscard]] std::string valueOf(pugi::xml_node cell) const {
    const std::string_view type = cell.attribute("t").value();
    const pugi::xml_text value = cell.child("v").text();
    if (type == "inlineStr") return textIn(cell.child("is"));
    if (type == "s") return value.as_ullong() < shared_.size() ? shared_[value.as_ullong()] : "";
    if (type == "b") return value.as_bool() ? "true" : "false";
    return printableLine(value.get());
  }

  /// From 0, for a cell such as "C7". Without letters it is 0.
  static std::size_t columnOf(std::string_view reference) {
    std::size_t column = 0;
    for (const char c : reference.substr(0, 3)) {
      if (c >= 'A' && c <= 'Z') column = (26 * column) + static_cast<std::size_t>(c - 'A' + 1);
    }
    return std::max<std::size_t>(column, 1) - 1;
  }

  std::string tableOf(const pugi::xml_document& sheet) {
    std::string text;
    for (const pugi::xml_node row : sheet.child("worksheet").child("sheetData").children("row")) {
      std::size_t next = 0;
      for (const pugi::xml_node cell : row.children("c")) {
        const std::size_t column = std::max(next, columnOf(cell.attribute("r").value()));
        if (column >= kMostSheetColumns) break;
        text.append(column - next, '\t').append(valueOf(cell)).push_back('\t');
        next = column + 1;
        if (written_ + text.size() > kMostUnpacked) refuseAsLarge();
      }
      text += '\n';
    }
    written_ += text.size();
    return text;
  }

  std::unique_ptr<zip_t, decltype(&zip_discard)> archive_{nullptr, zip_discard};
  std::vector<std::string> shared_;
  std::size_t unpacked_ = 0;
  std::size_t written_ = 0;
};

}  // namespace

std::string textOfWorkbook(std::string_view bytes) {
  const auto sheets = Workbook{bytes}.sheets();
  if (sheets.size() == 1) return sheets.front().second;
  std::string whole;
  for (const auto& [name, text] : sheets) whole += fmt::format("{}\n```\n{}```\n", name, text);
  return whole;
}

}  // namespace breakeven::import
