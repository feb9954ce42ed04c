#include "ui/panels/details.hpp"

#include <QBoxLayout>
#include <QPushButton>

#include "core/narration/caption.hpp"
#include "core/narration/why.hpp"
#include "ui/common/flowing_label.hpp"
#include "ui/common/text.hpp"
#include "ui/panels/readout.hpp"

namespace breakeven::ui {
namespace {

/// The path's point at this size: known, or interpolated, or a gap that says why.
Point pointFor(const Run& run, const Path& path, std::int64_t size) {
  if (const Point* known = run.find(path, size)) return *known;
  return pointAt(curveOf(run, path), static_cast<double>(size))
      .value_or(Point{.path = path, .status = Status::Skipped, .reason = "no time at this size"});
}

void showIfAny(QLabel* label, const std::string& prefix, const std::string& text) {
  label->setText(qs(prefix + text));
  label->setVisible(!text.empty());
}

}  // namespace

Details::Details(Session& session, const Theme& theme, const ChartView& view)
    : session_{session},
      view_{view},
      name_{plainLabel("formula")},
      size_{new QLineEdit},
      winner_{new FlowingLabel{"title"}},
      duel_{new FlowingLabel{"muted"}},
      bars_{new TimeBars{theme}},
      why_{new FlowingLabel{}},
      advice_{new FlowingLabel{}},
      showMe_{new QPushButton{"Show me"}},
      footnote_{new FlowingLabel{"small"}} {
  setAccessibleName("Details at the chosen size");
  setFrameShape(NoFrame);
  setFocusPolicy(Qt::NoFocus);
  setWidgetResizable(true);
  setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  setMinimumWidth(256);
  size_->setAccessibleName("Chosen size");
  size_->setFont(fontOf(16, QFont::Medium));
  winner_->setObjectName("winner");
  why_->setObjectName("why");
  // The bars keep their place while the sentence above them changes length.
  duel_->setMinimumHeight(3 * QFontMetrics{fontOf(13)}.lineSpacing());
  duel_->setAlignment(Qt::AlignTop);

  auto* content = new QWidget;
  auto* layout = new QVBoxLayout{content};
  layout->setContentsMargins(8, 6, 12, 6);
  auto* heading = new QHBoxLayout;
  heading->addWidget(name_);
  heading->addWidget(size_, 1);
  layout->addLayout(heading);
  for (QWidget* widget : std::initializer_list<QWidget*>{winner_, duel_, bars_, why_, advice_})
    layout->addWidget(widget);
  showMe_->setObjectName("show-me");
  showMe_->setProperty("role", "chip");
  layout->addWidget(showMe_, 0, Qt::AlignLeft);
  layout->addStretch();
  layout->addWidget(footnote_);
  setWidget(content);

  connect(size_, &QLineEdit::editingFinished, this, &Details::typeSize);
  connect(&session, &Session::runChanged, this, &Details::refresh);
  connect(&session, &Session::focusChanged, this, &Details::refresh);
  connect(showMe_, &QPushButton::clicked, this, [this] {
    if (const auto offer = offer_) session_.tryOut(offer->first, offer->second);
  });
  refresh();
}

void Details::typeSize() {
  if (!size_->isModified()) return;
  size_->setModified(false);
  try {
    const auto size = parseSizes(size_->text().remove(',').toStdString()).first;
    const Sizes& sizes = session_.request().sizes;
    if (size < sizes.first || size > sizes.last) {
      session_.edit([&](Request& request) {
        request.sizes = {std::min(size, sizes.first), std::max(size, sizes.last)};
      });
    }
    session_.setFocus(size);
  } catch (const InputError& error) {
    Q_EMIT session_.problem(qs(error.what()));
  }
  refresh();
}

void Details::refresh() {
  // It would give a prediction away.
  widget()->setVisible(!session_.view().veiled);
  const Run& run = session_.run();
  const Parameter& swept = session_.workload().parameter(run.request.swept);
  name_->setText(qs(swept.label + " ="));
  // A long name wraps, or it would widen the panel past the window.
  name_->ensurePolished();
  name_->setFixedWidth(std::min(130, name_->fontMetrics().horizontalAdvance(name_->text()) + 4));
  if (!size_->isModified()) size_->setText(qs(swept.text(session_.focus())));
  const Standing standing = standingOf(session_);
  winner_->setText(qs(standing.winner));
  duel_->setText(qs(standing.sentence));

  std::vector<Point> points;
  points.reserve(run.request.paths.size());
  for (const auto& path : run.request.paths) points.push_back(pointFor(run, path, session_.focus()));
  const auto detailed = view_.chart().phasePath();
  const auto point = std::ranges::find(points, detailed, &Point::path);
  showExplanation(point == points.end() ? Point{.status = Status::Skipped} : *point);
  bars_->show(session_.workload(), run, std::move(points), detailed);
}

void Details::showExplanation(const Point& point) {
  const WorkloadInfo& workload = session_.workload();
  const Run& run = session_.run();
  const auto explanation = point.ok() ? explain(workload, run, point.path, session_.focus()) : std::nullopt;
  offer_.reset();
  if (explanation && explanation->remedy) offer_.emplace(*explanation->remedy, point.path);
  showMe_->setVisible(offer_.has_value());

  const bool isGap = !point.ok() && run.find(point.path, session_.focus()) != nullptr;
  const std::string reason = isGap ? capitalised(point.reason) + "." : "";
  showIfAny(why_, "Why: ", explanation ? whyOf(workload, run, *explanation) : reason);
  showIfAny(advice_, "Try: ", explanation ? adviceOf(workload, run, *explanation) : "");
  const bool named = point.ok() && !point.kernel.empty();
  const std::string kernel = named ? fmt::format("Ran: {} ({}).", point.kernel, id(point.origin)) : "";
  const bool knowsError = point.ok() && point.error > 0;
  const std::string error =
      knowsError ? fmt::format("Its results are right to {}.", rightDigitsOf(point)) : "";
  const bool phasesExceed = point.ok() && point.wholeOfPhases() > 1.01 * point.timing.median;
  const std::string excess =
      phasesExceed ? "The phases are timed in other calls, and here add up to more." : "";
  showIfAny(footnote_, "", paragraphOf({excess, kernel, error, oneOffsOf(run)}));
}

}  // namespace breakeven::ui
