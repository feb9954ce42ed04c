// The source, highlighted, with its marks.

#include "core/base/code_tokens.hpp"
#include "core/base/plain_text.hpp"
#include "core/narration/code_text.hpp"
#include "ui/charts/code.hpp"
#include "ui/charts/parts.hpp"
#include "ui/common/text.hpp"

namespace breakeven::ui {
namespace {

constexpr double kCodeRowHeight = 17;
constexpr double kGutter = 44;

enum class Ink : std::uint8_t { Plain, Comment, Keyword, Cuda, Literal, Mark };

constexpr auto kKeywords = std::to_array<std::string_view>(
    {"auto",   "bool",      "break",   "char",     "class", "const",  "constexpr", "continue",
     "double", "else",      "enum",    "extern",   "float", "for",    "if",        "int",
     "long",   "namespace", "real",    "return",   "short", "sizeof", "static",    "struct",
     "switch", "template",  "typedef", "unsigned", "using", "void",   "volatile",  "while"});
constexpr auto kCudaWords =
    std::to_array<std::string_view>({"threadIdx", "blockIdx", "blockDim", "gridDim", "warpSize", "dim3"});

Ink inkOf(const CodeToken& token) {
  using enum CodeToken::Kind;
  if (token.kind == Comment) return Ink::Comment;
  if (token.kind == Text || token.kind == Number) return Ink::Literal;
  if (token.kind == Directive || std::ranges::count(kKeywords, token.text) > 0) return Ink::Keyword;
  const bool isCuda = token.text.starts_with("__") || token.text.starts_with("atomic") ||
                      std::ranges::count(kCudaWords, token.text) > 0;
  return isCuda ? Ink::Cuda : Ink::Plain;
}

QColor colourOfInk(Ink ink, const Theme& theme) {
  const QColor violet = theme.colour(Phase::Allocate);
  return std::array{theme.text, theme.muted, theme.accent, violet, theme.win, theme.danger}.at(
      static_cast<std::size_t>(ink));
}

/// One row on the screen. A long line takes several, and its marks follow it.
struct CodeRow {
  /// Null for a file's name.
  const ListedLine* line = nullptr;
  QString text;
  /// For each of its letters.
  std::vector<Ink> inks;
  bool isFirst = true;
  bool isMarked = false;

  void append(const QString& part, Ink ink) {
    text += part;
    inks.resize(static_cast<std::size_t>(text.size()), ink);
  }
};

/// `inComment` says whether a comment is open before the line, and then after it.
CodeRow highlighted(const ListedLine& line, bool& inComment) {
  CodeRow row{&line};
  const std::string opening = inComment ? "/*" : "";
  const std::string text = opening + printableLine(replaced(line.text.substr(0, 1000), "\t", "    "));
  for (std::size_t skipped = opening.size(); const CodeToken& token : codeTokensOf(text)) {
    row.append(qs(token.text.substr(std::exchange(skipped, 0))), inkOf(token));
    inComment = token.text.starts_with("/*") && !token.text.substr(2).ends_with("*/");
  }
  return row;
}

void addWrapped(CodeRow row, qsizetype columns, std::vector<CodeRow>& rows) {
  const qsizetype indent =
      std::ranges::find_if(row.text, [](QChar c) { return c != ' '; }) - row.text.begin();
  const qsizetype further = std::min(indent + 3, columns / 3);
  while (row.text.size() > columns) {
    const qsizetype blank = row.text.lastIndexOf(' ', columns);
    const qsizetype cut = blank > columns / 2 ? blank : columns;
    rows.emplace_back(row).text.truncate(cut);
    const qsizetype rest = cut + (cut == blank ? 1 : 0);
    row.text.replace(0, rest, QString{further, ' '});
    row.inks.erase(row.inks.begin(), row.inks.begin() + rest - further);
    row.isFirst = false;
  }
  rows.push_back(std::move(row));
}

std::vector<std::string> marksAt(const CodeSubject& subject, const ListedLine& line) {
  const bool isGone = line.change == ListedLine::Change::Removed;
  const Inspection* inspection = isGone ? subject.before : subject.inspection;
  if (inspection == nullptr || subject.veiled) return {};
  if (inspection->fault)
    return inspection->fault->line == line.line ? std::vector{inspection->fault->what}
                                                : std::vector<std::string>{};
  std::vector<std::string> marks;
  for (const Waste& waste : isGone ? wastesOf(*inspection) : subject.wastes) {
    if (waste.line == line.line) marks.push_back(clauseOf(waste));
  }
  return marks;
}

std::vector<CodeRow> codeRowsOf(const CodeSubject& subject, const std::vector<ListedLine>& lines,
                                qsizetype columns) {
  std::vector<CodeRow> rows;
  bool inComment = false;
  for (const ListedLine& line : lines) {
    if (line.line.number == 1 && subject.before == nullptr)
      rows.emplace_back().append(qs(printableLine(line.line.file)), Ink::Comment);
    const std::vector<std::string> marks = marksAt(subject, line);
    CodeRow code = highlighted(line, inComment);
    code.isMarked = !marks.empty();
    addWrapped(std::move(code), columns, rows);
    for (const std::string& mark : marks) {
      CodeRow remark{.line = &line, .isFirst = false, .isMarked = true};
      remark.append("  ^ " + qs(capitalised(printableLine(mark))) + ".", Ink::Mark);
      addWrapped(std::move(remark), columns, rows);
    }
  }
  return rows;
}

QFont codeFont() {
  QFont font = fontOf(14);
  font.setFamilies({"Ubuntu Mono", "DejaVu Sans Mono", "Consolas"});
  font.setStyleHint(QFont::Monospace);
  return font;
}

void paintCodeRow(QPainter& painter, const QRectF& strip, const Theme& theme, const CodeRow& row) {
  using enum ListedLine::Change;
  const auto change = row.line == nullptr ? None : row.line->change;
  if (row.line == nullptr) painter.fillRect(strip, theme.grid);
  if (row.isMarked && change == None) painter.fillRect(strip, faded(theme.colour(Phase::Upload), 0.2F));
  if (change != None) painter.fillRect(strip, faded(change == Added ? theme.win : theme.danger, 0.13F));
  const QFont font = codeFont();
  const double y = strip.center().y();
  if (row.line != nullptr && row.isFirst) {
    const QString sign = change == None ? " " : (change == Added ? "+" : "-");
    paintText(painter, {strip.left() + kGutter - 5, y}, Qt::AlignRight | Qt::AlignVCenter,
              QString::number(row.line->line.number) + sign, font, theme.muted);
  }
  double x = strip.left() + kGutter;
  for (qsizetype start = 0, end = 0; start < row.text.size(); start = end) {
    while (end < row.text.size() && row.inks[end] == row.inks[start]) ++end;
    const QString part = row.text.sliced(start, end - start);
    // An SVG would drop the leading blanks.
    const double blanks = QFontMetricsF{font}.horizontalAdvance(part.first(part.indexOf(part.trimmed())));
    paintText(painter, {x + blanks, y}, Qt::AlignLeft | Qt::AlignVCenter, part.trimmed(), font,
              colourOfInk(row.inks[start], theme));
    x += QFontMetricsF{font}.horizontalAdvance(part);
  }
}

qsizetype columnsIn(double width) {
  const double letter = QFontMetricsF{codeFont()}.horizontalAdvance('m');
  return std::max<qsizetype>(12, static_cast<qsizetype>((width - kGutter - 10) / letter));
}

/// For the back row: as large as shows all of the code, in lines that are seldom wrapped.
double zoomToFill(const QSizeF& room, const CodeSubject& subject, const std::vector<ListedLine>& lines) {
  constexpr qsizetype kFewestColumns = 60;
  for (const double zoom : {2.0, 1.75, 1.5, 1.25}) {
    const qsizetype columns = columnsIn(room.width() / zoom);
    const auto rows = static_cast<double>(codeRowsOf(subject, lines, columns).size());
    if (columns >= kFewestColumns && rows * kCodeRowHeight * zoom <= room.height()) return zoom;
  }
  return 1;
}

bool isChangedCode(const CodeRow& row) {
  const bool changed = row.line != nullptr && row.line->change != ListedLine::Change::None;
  return changed && !row.line->text.starts_with("//");
}

void paintRows(QPainter& painter, const QRectF& bounds, const Chart& chart, const CodeSubject& subject,
               const std::vector<CodeRow>& rows, Plot& plot) {
  const Theme& theme = chart.theme;
  const auto isCurrent = [](const CodeRow& row) {
    return row.line != nullptr && row.line->change != ListedLine::Change::Removed;
  };
  const auto isChosen = [&](const CodeRow& row) { return isCurrent(row) && row.line->line == subject.line; };
  const auto count = static_cast<int>(rows.size());
  const auto fitting = std::max(1, static_cast<int>(bounds.height() / kCodeRowHeight));
  const auto chosen = static_cast<int>(std::ranges::find_if(rows, isChosen) - rows.begin());
  const auto changed = static_cast<int>(std::ranges::find_if(rows, isChangedCode) - rows.begin());
  int first = changed < count ? changed - 1 : 0;
  if (chosen < count) first = chosen - (fitting / 2);
  plot.firstRow = std::clamp(chart.options.firstRow.value_or(first), 0, std::max(0, count - fitting));

  painter.setClipRect(bounds);
  painter.fillRect(bounds, theme.panel);
  for (int i = plot.firstRow; i < std::min(count, plot.firstRow + fitting); ++i) {
    const CodeRow& row = rows[i];
    const QRectF strip{bounds.left(), bounds.top() + ((i - plot.firstRow) * kCodeRowHeight), bounds.width(),
                       kCodeRowHeight};
    paintCodeRow(painter, strip, theme, row);
    if (isChosen(row)) painter.fillRect(QRectF{strip.topLeft(), QSizeF{4, kCodeRowHeight}}, theme.accent);
    const bool hasCounts = isCurrent(row) && subject.inspection != nullptr &&
                           countsAt(*subject.inspection, row.line->line) != nullptr;
    if (hasCounts) plot.hotspots.push_back({.area = strip, .line = row.line->line});
  }
  if (count > fitting) {
    const double unit = bounds.height() / count;
    painter.fillRect(
        QRectF{bounds.right() - 5, bounds.top() + (plot.firstRow * unit), 4, std::max(8.0, fitting * unit)},
        faded(theme.muted, 0.5F));
  }
}

}  // namespace

void paintListing(QPainter& painter, const QRectF& bounds, const Chart& chart, const CodeSubject& subject,
                  const std::vector<ListedLine>& lines, Plot& plot) {
  const double zoom = chart.options.bold ? zoomToFill(bounds.size(), subject, lines) : 1;
  const QRectF unzoomed{bounds.topLeft() / zoom, bounds.size() / zoom};
  painter.save();
  painter.scale(zoom, zoom);
  paintRows(painter, unzoomed, chart, subject, codeRowsOf(subject, lines, columnsIn(unzoomed.width())), plot);
  painter.restore();
  for (Hotspot& spot : plot.hotspots) spot.area = QTransform::fromScale(zoom, zoom).mapRect(spot.area);
}

}  // namespace breakeven::ui
