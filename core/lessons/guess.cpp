#include "core/lessons/guess.hpp"

#include <cmath>

#include "core/base/units.hpp"
#include "core/narration/names.hpp"

namespace breakeven {
namespace {

constexpr double kRightWithin = 1.25;

double factorBetween(double a, double b) { return std::max(a / b, b / a); }

/// The intervals in which the right size lies.
std::vector<Edge> rightSizesOf(const Findings& findings) {
  if (const Cliff* cliff = findings.vramCliff())
    return {{cliff->size, cliff->size, cliff->size, cliff->size}};
  return findings.verdicts.empty() ? std::vector<Edge>{} : findings.verdicts.front().crossings();
}

std::string outcomeOfNever(const Scene& scene) {
  const Names names{scene.workload, scene.run};
  const std::string said = "You guessed never";
  if (const Cliff* cliff = scene.findings.vramCliff())
    return fmt::format("{}, but the cliff comes at {}.", said, names.about(cliff->size));
  if (scene.findings.verdicts.empty() || scene.findings.verdicts.front().duels.empty()) return said + ".";
  const Verdict& verdict = scene.findings.verdicts.front();
  if (!verdict.wins.empty())
    return fmt::format("{}, but {} wins at {}.", said, names.quoted(verdict.comparison.challenger),
                       names.size(verdict.wins.front().first));
  if (scene.measuring) return said + ".";
  return said + (verdict.all(-1) ? ", which is right for these sizes."
                                 : ", and it has no clear win at these sizes.");
}

std::string outcomeOfSize(double guess, const Scene& scene) {
  const std::string said = "You guessed " + Names{scene.workload, scene.run}.size(guess);
  const auto answers = rightSizesOf(scene.findings);
  if (answers.empty()) return said + ", but the lead does not clearly change in this range.";
  const auto miss = [&](const Edge& edge) { return factorBetween(edge.size, guess); };
  const Edge nearest = std::ranges::min(answers, {}, miss);
  if (miss(nearest) < kRightWithin) return said + ", which is right.";
  if (nearest.low <= guess && guess <= nearest.high)
    return said + ", which is within the crossover's interval.";
  return fmt::format("{}, which is {} too {}.", said, formatRatio(miss(nearest)),
                     nearest.size > guess ? "small" : "large");
}

std::optional<Duel> duelOf(const LessonStep& question, const Scene& scene) {
  const std::vector<Path>& paths = question.prediction.between;
  return duelAt(scene.run, {paths.at(1), paths.at(0)}, static_cast<double>(question.ownSize()));
}

/// "at n = 64, A is 3× faster than B".
std::string clauseOf(const Duel& duel, const LessonStep& question, const Scene& scene) {
  const Names names{scene.workload, scene.run};
  return fmt::format("at {}, {}", names.size(static_cast<double>(question.ownSize())),
                     names.duel(duel, question.prediction.between.at(0)));
}

std::string outcomeOfFactor(double guess, const LessonStep& question, const Scene& scene) {
  const std::string said = fmt::format("You guessed {}×", formatCount(guess));
  const auto duel = duelOf(question, scene);
  if (!duel) return said + ".";
  const auto miss = [&](const OfferedGuess& each) { return factorBetween(each.guess, std::exp(duel->lead)); };
  const bool isNearest = std::ranges::min(guessesFor(question.prediction), {}, miss).guess == guess;
  return fmt::format("{}{} {}.", said, isNearest ? ", the nearest answer:" : ", but",
                     clauseOf(*duel, question, scene));
}

bool isRight(const Prediction::Choice& choice, const LessonStep& question, const Scene& scene) {
  return holds(choice.claim, scene.workload, scene.run, scene.findings, question.ownSize());
}

/// Null if the times bear out none.
const Prediction::Choice* rightChoiceOf(const LessonStep& question, const Scene& scene) {
  for (const Prediction::Choice& choice : question.prediction.choices) {
    if (isRight(choice, question, scene)) return &choice;
  }
  return nullptr;
}

std::string outcomeOfChoice(std::size_t guess, const LessonStep& question, const Scene& scene) {
  const Prediction::Choice& chosen = question.prediction.choices.at(guess);
  const std::string said = fmt::format("You chose “{}”", chosen.text);
  if (isRight(chosen, question, scene)) return said + ", which is right.";
  if (const auto* right = rightChoiceOf(question, scene))
    return fmt::format("{}, but it is “{}”.", said, right->text);
  return said + (scene.measuring ? "." : ", and these times bear out none of the answers.");
}

/// Null until the kernel is counted.
const KernelCounts* countsOf(const LessonStep& question, const Scene& scene) {
  const KernelCounts* counts = scene.run.countsFor(question.path.value_or(Path{}));
  return counts == nullptr || counts->intensity == 0 ? nullptr : counts;
}

std::string outcomeOfLine(int guess, const LessonStep& question, const Scene& scene) {
  const std::string said = fmt::format("You chose line {}", guess);
  const KernelCounts* counts = countsOf(question, scene);
  if (counts == nullptr) return said + ".";
  if (counts->wastes.empty()) return said + ", but no line stands out in the simulator.";
  const int right = counts->wastes.front().line.number;
  return right == guess ? said + ", which is right." : fmt::format("{}, but it is line {}.", said, right);
}

/// Empty while it is not known, and for a size, which the headline gives.
std::string answerTo(const LessonStep& question, const Scene& scene) {
  switch (question.prediction.kind) {
    case Prediction::Kind::Factor: {
      const auto duel = duelOf(question, scene);
      return duel ? capitalised(clauseOf(*duel, question, scene)) + "." : "";
    }
    case Prediction::Kind::Choice: {
      const auto* right = rightChoiceOf(question, scene);
      return right == nullptr ? "" : fmt::format("The answer is “{}”.", right->text);
    }
    case Prediction::Kind::Line: {
      const KernelCounts* counts = countsOf(question, scene);
      if (counts == nullptr || counts->wastes.empty()) return "";
      return fmt::format("It is line {}.", counts->wastes.front().line.number);
    }
    default:
      return "";
  }
}

}  // namespace

std::string outcomeOfGuess(const Scene& scene) {
  using enum Prediction::Kind;
  const LessonStep* question = scene.question;
  if (!scene.guess) return question == nullptr ? "" : answerTo(*question, scene);
  const double guess = *scene.guess;
  if (question == nullptr || question->prediction.kind == Size)
    return guess == kNever ? outcomeOfNever(scene) : outcomeOfSize(guess, scene);
  if (question->prediction.kind == Factor) return outcomeOfFactor(guess, *question, scene);
  if (question->prediction.kind == Choice)
    return outcomeOfChoice(static_cast<std::size_t>(guess), *question, scene);
  return outcomeOfLine(static_cast<int>(guess), *question, scene);
}

}  // namespace breakeven
