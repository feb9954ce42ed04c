#include "kernels/devices/simulator/assembler.hpp"

#include <fmt/format.h>

#include "core/base/errors.hpp"
#include "kernels/devices/simulator/names.hpp"
#include "kernels/devices/simulator/ordering.hpp"
#include "kernels/devices/simulator/translation.hpp"

namespace breakeven::simulator {
namespace {

constexpr std::size_t kMostStatements = 300'000;
constexpr int kDeepestNesting = 64;

/// Those of one pair of braces. A jump may name one that comes later, or one further out.
struct Labels {
  std::map<std::string_view, Position> defined;
  std::vector<std::pair<Position, std::string_view>> wanted;
};

/// Where a function's returns lead.
constexpr std::string_view kReturn = " return";

class Assembler {
 public:
  Assembler(const Outline& outline, std::span<const SourceFile> sources, const Symbols::AddressOf& addressOf)
      : outline_{outline}, sources_{sources}, symbols_{kernel_, outline, addressOf} {}

  Kernel assemble(std::string_view entry) && {
    const FunctionText& function = functionNamed(entry);
    kernel_.name = sourceNameOf(entry);
    kernel_.lines.emplace_back();
    if (outline_.registers.contains(entry)) kernel_.registers = outline_.registers.at(entry);
    symbols_.open(true);
    for (const Declaration& declared : declarationsIn(function.parameters)) {
      symbols_.declare(declared);
      kernel_.parameters.push_back({symbols_.wordsOf(declared.name).front()});
    }
    readFunction(function);
    kernel_.code.push_back({.action = Action::Exit, .line = line_});
    kernel_.code = inMeetingOrder(kernel_.code);
    nameParameters();
    return std::move(kernel_);
  }

 private:
  using Place = std::array<std::uint64_t, 3>;

  [[nodiscard]] Position here() const { return static_cast<Position>(kernel_.code.size()); }

  [[nodiscard]] const FunctionText& functionNamed(std::string_view name) const {
    if (!outline_.functions.contains(name)) refuse(fmt::format("the function {:.40}", sourceNameOf(name)));
    return outline_.functions.at(name);
  }

  void nameParameters() {
    for (const SourceFile& source : sources_) {
      const bool holdsKernel = kernel_.lines.size() > 1 && source.name == kernel_.lines[1].file;
      const auto names =
          holdsKernel ? parameterNamesOf(kernel_.name, source.text) : std::vector<std::string>{};
      if (names.size() != kernel_.parameters.size()) continue;
      for (std::size_t i = 0; i < names.size(); ++i) kernel_.parameters[i].name = names[i];
    }
  }

  std::optional<std::uint32_t> lineAt(const Place& place) {
    const auto file = outline_.files.find(place[0]);
    const bool isShown =
        file != outline_.files.end() && std::ranges::count(sources_, file->second, &SourceFile::name) > 0;
    if (!isShown || place[1] == 0) return std::nullopt;
    const CodeLine line{std::string{file->second}, static_cast<int>(place[1])};
    const auto [known, isNew] = lineNumbers_.try_emplace(line, kernel_.lines.size());
    if (isNew) kernel_.lines.push_back(line);
    return known->second;
  }

  /// `.loc FILE LINE COLUMN`, which may go on to say where it was inlined.
  void readPlace(Reader row) {
    const auto next = [&] { return Place{row.number(), row.number(), row.number()}; };
    row.next();
    const Place place = next();
    std::optional<std::uint32_t> line = lineAt(place);
    while (!line && !row.done()) {
      if (row.next() != "inlined_at") continue;
      const Place caller = next();
      line = places_.contains(caller) ? places_.at(caller) : lineAt(caller);
    }
    line_ = line.value_or(line_);
    places_[place] = line_;
  }

  void readFunction(const FunctionText& function) {
    Labels labels = readBlock(function.body);
    labels.defined = {{kReturn, here()}};
    resolve(labels);
    if (!labels.wanted.empty()) refuse(fmt::format("the label {:.40}", labels.wanted.front().second));
  }

  void resolve(Labels& labels) {
    std::erase_if(labels.wanted, [&](const auto& jump) {
      const bool isHere = labels.defined.contains(jump.second);
      if (isHere) kernel_.code[jump.first].target = labels.defined.at(jump.second);
      return isHere;
    });
  }

  /// Returns the jumps that lead out of it.
  Labels readBlock(Tokens tokens) {
    if (++depth_ > kDeepestNesting) refuse("calls that are nested this deep");
    symbols_.open(false);
    Labels labels;
    for (Reader reader{tokens}; !reader.done();) readStatement(reader, labels);
    resolve(labels);
    symbols_.close();
    --depth_;
    return labels;
  }

  void readStatement(Reader& reader, Labels& labels) {
    if (++statements_ > kMostStatements)
      refuse(fmt::format("kernels of over {} statements", kMostStatements));
    if (reader.peek() == "{") {
      std::ranges::copy(readBlock(reader.takeEnclosed("{", "}")).wanted, std::back_inserter(labels.wanted));
    } else if (reader.peek() == ".loc") {
      readPlace(Reader{reader.takeRow()});
    } else if (reader.peek(1) == ":") {
      labels.defined[reader.next()] = here();
      reader.next();
    } else if (reader.peek() == ".pragma" || reader.peek() == ";") {
      reader.takeUntil(";");
    } else if (reader.peek().starts_with('.')) {
      for (const Declaration& declared : declarationsIn(reader.takeUntil(";"))) symbols_.declare(declared);
    } else {
      readOperation(reader.takeUntil(";"), labels);
    }
  }

  void readOperation(Tokens tokens, Labels& labels) try {
    const Operation operation = operationIn(tokens);
    Translation it{kernel_, symbols_, operation, line_};
    const std::string_view name = it.name();
    if (name == "bra" || name == "ret") {
      it.take("uni");
      labels.wanted.emplace_back(here(), name == "ret" ? kReturn : it.operand(0).name);
      it.emit(Action::Branch);
    } else if (name == "exit" || name == "trap") {
      it.emit(name == "exit" ? Action::Exit : Action::Fail);
    } else if (name == "call") {
      if (operation.guard) it.refuseIt();
      it.take("uni");
      call(it);
    } else if (!translateAccess(it) && !translateMeeting(it)) {
      translateArithmetic(it);
    }
    if (it.hasModifiers()) it.refuseIt();
  } catch (const Unavailable& error) {
    if (std::exchange(located_, true) || line_ == 0) throw;
    throw Unavailable{fmt::format("{}, on line {}", error.what(), kernel_.lines[line_].number)};
  }

  /// `call (results), name, (arguments)`, which is inlined.
  void call(Translation& it) {
    const bool returns = it.operand(0).kind == Operand::Kind::List;
    const std::size_t arguments = returns ? 2 : 1;
    const std::string_view name = it.operand(arguments - 1).name;
    if (name == "vprintf") return;
    if (name == "__assertfail") {
      it.emit(Action::Fail);
      return;
    }
    if (std::ranges::count(callers_, name) == kDeepestRecursion) {
      it.emit(Action::Fail).recursesTooDeep = true;
      return;
    }
    const FunctionText& function = functionNamed(name);
    std::vector<std::pair<std::string_view, Symbols::Words>> bound;
    const auto pair = [&](Tokens formal, const std::vector<Operand>& actual) {
      const std::vector<Declaration> declared = declarationsIn(formal);
      if (declared.size() != actual.size()) it.refuseIt();
      for (std::size_t i = 0; i < actual.size(); ++i)
        bound.emplace_back(declared[i].name, symbols_.wordsOf(actual[i].name));
    };
    if (returns) pair(function.results, it.operand(0).items);
    if (it.operands() > arguments) pair(function.parameters, it.operand(arguments).items);

    const std::uint32_t callersLine = line_;
    symbols_.open(true);
    for (const auto& [formal, words] : bound) symbols_.bind(formal, words);
    callers_.push_back(name);
    readFunction(function);
    callers_.pop_back();
    symbols_.close();
    line_ = callersLine;
  }

  const Outline& outline_;
  std::span<const SourceFile> sources_;
  Kernel kernel_;
  Symbols symbols_;
  std::uint32_t line_ = 0;
  std::map<CodeLine, std::uint32_t> lineNumbers_;
  std::map<Place, std::uint32_t> places_;
  int depth_ = 0;
  /// The functions that are being inlined.
  std::vector<std::string_view> callers_;
  std::size_t statements_ = 0;
  /// A refusal has been given its line.
  bool located_ = false;
};

}  // namespace

Kernel assemble(const Outline& outline, std::string_view entry, std::span<const SourceFile> sources,
                const Symbols::AddressOf& addressOf) {
  return Assembler{outline, sources, addressOf}.assemble(entry);
}

}  // namespace breakeven::simulator
