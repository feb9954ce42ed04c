#include "ui/state/lesson_player.hpp"

#include <QScopedValueRollback>

#include "core/base/plain_text.hpp"
#include "core/narration/caption.hpp"
#include "core/narration/names.hpp"
#include "ui/common/text.hpp"

namespace breakeven::ui {

LessonPlayer::LessonPlayer(Session& session) : session_{session} {
  connect(&session, &Session::focusChanged, this, [this] {
    if (asksFor(Prediction::Kind::Size) && !entering_) setGuess(static_cast<double>(session_.focus()));
  });
  connect(&session, &Session::viewChanged, this, [this] {
    if (!asksFor(Prediction::Kind::Line) || entering_) return;
    const int line = session_.view().line.number;
    setGuess(line > 0 ? std::optional<double>{line} : std::nullopt);
  });
  connect(&session, &Session::runChanged, this, &LessonPlayer::noteResult);
  connect(&session, &Session::rested, this, &LessonPlayer::noteResult);
  connect(&session, &Session::requestChanged, this, [this] {
    if (playing() && !entering_ &&
        (session_.request().workload != lesson_.steps[step_].request.workload || session_.showsFile()))
      stop();
  });
}

bool LessonPlayer::asksFor(Prediction::Kind kind) const {
  return playing() && lesson_.steps[step_].predicts && lesson_.steps[step_].prediction.kind == kind;
}

std::vector<OfferedGuess> LessonPlayer::offeredGuesses() const {
  const bool asks = playing() && lesson_.steps[step_].predicts;
  return asks ? guessesFor(lesson_.steps[step_].prediction) : std::vector<OfferedGuess>{};
}

void LessonPlayer::setGuess(std::optional<double> guess) {
  guess_ = guess;
  const bool isOnChart = asksFor(Prediction::Kind::Size) && guess != kNever;
  session_.look([&](Viewpoint& view) { view.guess = isOnChart ? guess : std::nullopt; });
  Q_EMIT guessed();
}

void LessonPlayer::noteResult() {
  if (!isFirstReveal_ || entering_ || strayed()) return;
  const LessonStep& step = lesson_.steps[step_];
  const Scene scene = sceneAt(step.ownSize());
  const std::string instead = scene.measuring ? "" : objectionTo(step.claims, scene);
  results_[step_ - 1] = {
      narrate(replaced(question_->text, " Click your guess.", ""), sceneAt(question_->ownSize())),
      paragraphOf({guess_ ? "" : "No guess was made.", narrate("{guess}", scene)}),
      paragraphOf(
          {narrate(replaced(replaced(step.text, "{guess} ", ""), "{guess}", ""), scene),
           instead.empty() ? "" : fmt::format("With these times the text does not hold: {}.", instead),
           scene.measuring ? "The measuring had not finished." : ""}),
      provenanceOf(session_.run())};
}

bool LessonPlayer::strayed() const {
  const Request& asked = lesson_.steps[step_].request;
  return session_.request().settings != asked.settings || session_.request().swept != asked.swept;
}

Scene LessonPlayer::sceneAt(std::int64_t size) const {
  return {session_.workload(),
          session_.run(),
          session_.findings(),
          size,
          question_ == nullptr ? std::nullopt : guess_,
          session_.view().io,
          !session_.settled(),
          question_};
}

QString LessonPlayer::text() const {
  if (!playing()) return {};
  // The text describes its own settings, and would be false of others.
  if (strayed()) return "You have changed this step's settings. Go back or on to return to the lesson.";
  return qs(narrate(lesson_.steps[step_].text, sceneAt(session_.focus())));
}

LessonPlayer::Objection LessonPlayer::objection() const {
  // Until the answer is revealed, an objection would give it away.
  if (!playing() || strayed() || !session_.settled() || session_.paused() || session_.view().veiled)
    return {};
  const LessonStep& step = lesson_.steps[step_];
  const std::string instead = objectionTo(step.claims, sceneAt(session_.focus()));
  if (instead.empty()) return {};
  if (objectionTo(step.claims, sceneAt(step.ownSize())).empty())
    return {qs(fmt::format("At this size the text does not hold: {}.", instead)), Way::OwnSize};
  const Request& request = session_.run().request;
  const bool recorded = request.gpu == whatif::kCalibration && request.recordedCpu;
  return {qs(fmt::format("With these times the text does not hold: {}.", instead)),
          recorded ? Way::None : Way::Recording};
}

void LessonPlayer::follow(Way way) {
  if (way == Way::Recording) {
    session_.edit([](Request& request) {
      request.via.clear();
      request.gpu = whatif::kCalibration;
      request.recordedCpu = true;
      request.whatIf = {};
    });
  }
  session_.setFocus(lesson_.steps.at(step_).ownSize());
}

void LessonPlayer::start(Lesson lesson, std::size_t step) {
  lesson_ = std::move(lesson);
  step_ = step;
  results_.clear();
  enter(step);
}

void LessonPlayer::move(int steps) {
  if (const auto next = static_cast<int>(step_) + steps; next >= 0 && next < std::ssize(lesson_.steps))
    enter(static_cast<std::size_t>(next));
}

void LessonPlayer::stop() {
  lesson_ = {};
  question_ = nullptr;
  isFirstReveal_ = false;
  session_.look([](Viewpoint& view) {
    view.veiled = false;
    view.guess.reset();
  });
  Q_EMIT changed();
}

void LessonPlayer::enter(std::size_t step) {
  const LessonStep& next = lesson_.steps.at(step);
  const bool follows = std::exchange(step_, step) + 1 == step;
  const bool reveals = follows && lesson_.steps[step - 1].predicts && !next.predicts;
  question_ = reveals ? &lesson_.steps[step - 1] : nullptr;
  isFirstReveal_ = reveals && !results_.contains(step - 1);
  if (!reveals) guess_.reset();
  show(next, follows);
  noteResult();
  Q_EMIT changed();
}

void LessonPlayer::show(const LessonStep& step, bool follows) {
  const QScopedValueRollback guard{entering_, true};
  session_.unpinBefore();
  if (step.pins && follows)
    session_.pinBefore("the step before", [](const Path& path) { return onGpu(path.route); });
  const auto guessedSize = question_ == nullptr ? std::nullopt : session_.view().guess;
  const bool asksForSize = asksFor(Prediction::Kind::Size);
  const bool canVeilItsView = step.view == ChartKind::Code && !asksForSize;
  session_.begin(step.request);
  // A slider near the answer would give it away.
  session_.setFocus(asksForSize ? step.request.sizes.first : step.ownSize());
  session_.look([&](Viewpoint& view) {
    view = {step.predicts && !canVeilItsView ? ChartKind::Time : step.view,
            step.path,
            view.io,
            step.predicts,
            guessedSize,
            step.against,
            {.number = step.line}};
  });
}

LessonStep stepOf(const Session& session) {
  LessonStep step{"{headline}", experimentOf(session.workload(), session.request()), session.view().kind,
                  session.focus(), session.view().phasePath};
  if (step.view == ChartKind::Code) {
    step.against = session.view().against;
    step.line = session.view().line.number;
  }
  const bool mayShowAny = step.view == ChartKind::Code;
  if (step.path && (isOwn(*step.path) || (!mayShowAny && !step.request.has(*step.path)))) step.path.reset();
  return step;
}

}  // namespace breakeven::ui
