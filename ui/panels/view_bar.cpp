#include "ui/panels/view_bar.hpp"

#include <QApplication>
#include <QBoxLayout>
#include <QClipboard>
#include <QPushButton>
#include <QShortcut>

#include "core/analysis/roofline.hpp"
#include "core/base/units.hpp"
#include "core/narration/caption.hpp"
#include "core/narration/report.hpp"
#include "ui/common/text.hpp"

namespace breakeven::ui {
namespace {

constexpr std::array kGroups{"Who wins", "Why", "Code"};

struct View {
  ChartKind kind;
  const char* title;
  int group;
  /// With Ctrl.
  char key;
};

/// A group opens with its first.
constexpr auto kViews = std::to_array<View>({{ChartKind::Time, "Time", 0, '1'},
                                             {ChartKind::Speedup, "Speed-up", 0, '2'},
                                             {ChartKind::Throughput, "Throughput", 0, '3'},
                                             {ChartKind::Map, "Map", 0, '8'},
                                             {ChartKind::Table, "Table", 0, '9'},
                                             {ChartKind::Shares, "Phases", 1, '5'},
                                             {ChartKind::Timeline, "Timeline", 1, '7'},
                                             {ChartKind::Roofline, "Roofline", 1, '4'},
                                             {ChartKind::Ladder, "Ladder", 1, '6'},
                                             {ChartKind::Picture, "Picture", 1, '0'},
                                             {ChartKind::Code, "Code", 2, 'D'}});

const View& viewFor(ChartKind kind) {
  return *std::ranges::find(kViews, kind == ChartKind::Phases ? ChartKind::Shares : kind, &View::kind);
}

bool suits(ChartKind kind, const Session& session) {
  using enum ChartKind;
  const WorkloadInfo& workload = session.workload();
  const Run& run = session.run();
  const Request& request = run.request;
  if (kind == Picture) return workload.pictureSize > 0;
  if (kind == Code) return workload.takesOwnKernel;
  if (kind == Roofline && lacksFlops(run)) return false;
  if (kind == Map) return !session.mapParameters().empty();
  const auto hasPhases = [](const Point& point) { return point.phases.length() > 0; };
  if (kind == Phases || kind == Shares)
    return workload.knowsWork || std::ranges::any_of(run.points, hasPhases);
  if (!workload.knowsWork) return kind != Roofline && kind != Timeline && kind != Ladder;
  return kind != Ladder || !ladderPaths(workload, request).empty();
}

}  // namespace

ViewBar::ViewBar(Session& session)
    : session_{session},
      tabs_{new QTabBar},
      views_{new Combo{"View"}},
      path_{new Combo{"Path to take apart"}},
      scale_{new Combo{"Scale of the bars"}},
      across_{new Combo{"Second parameter of the map"}},
      ioLabel_{oneLine("muted", "I/O takes")},
      io_{new QLineEdit},
      copy_{new QPushButton{"Copy the sentence"}},
      against_{new Combo{"Kernel to compare with"}},
      edit_{new QPushButton{"Edit a copy…"}} {
  tabs_->setDrawBase(false);
  tabs_->setExpanding(false);
  tabs_->setUsesScrollButtons(false);
  tabs_->setAccessibleName("Groups of views");
  for (const char* group : kGroups) tabs_->addTab(group);
  for (const View& view : kViews)
    new QShortcut{QKeySequence{QString{"Ctrl+%1"}.arg(view.key)}, this,
                  [this, kind = view.kind] { turnTo(kind); }};
  views_->setMinimumContentsLength(9);
  for (Combo* combo : {path_, across_, against_}) {
    combo->setMinimumContentsLength(18);
    combo->setMinimumWidth(120);
  }

  io_->setAccessibleName("Time for input and output");
  io_->setToolTip(
      "The whole program's reading and writing of files takes as long with a GPU as without. Such as 200ms "
      "or 1.5s");
  io_->setFixedWidth(100);
  io_->setPlaceholderText("0 s");
  copy_->setProperty("role", "chip");
  edit_->setProperty("role", "chip");
  edit_->setToolTip("Saves this kernel as a file of your own, and opens it in your editor");

  auto* row = new QHBoxLayout{this};
  row->setContentsMargins({});
  row->addWidget(tabs_);
  row->addWidget(views_);
  row->addStretch();
  for (QWidget* widget :
       std::initializer_list<QWidget*>{path_, against_, edit_, scale_, across_, ioLabel_, io_, copy_})
    row->addWidget(widget);
  connectControls();
  refresh();
}

std::vector<ChartKind> ViewBar::kindsIn(int group) const {
  std::vector<ChartKind> kinds;
  for (const View& view : kViews) {
    if (view.group == group && suits(view.kind, session_)) kinds.push_back(view.kind);
  }
  return kinds;
}

void ViewBar::turnTo(ChartKind kind) {
  if (session_.view().veiled || !suits(kind, session_)) return;
  session_.look([&](Viewpoint& view) { view.kind = kind; });
}

void ViewBar::connectControls() {
  connect(tabs_, &QTabBar::currentChanged, this, [this](int tab) {
    const std::vector<ChartKind> kinds = kindsIn(tab);
    if (!kinds.empty()) turnTo(kinds.front());
  });
  connect(views_, &Combo::activated, this, [this] { turnTo(parseId<ChartKind>(views_->chosen(), "chart")); });
  connect(scale_, &Combo::activated, this, [this] {
    session_.look([&](Viewpoint& view) { view.kind = parseId<ChartKind>(scale_->chosen(), "chart"); });
  });
  connect(path_, &Combo::activated, this, [this] {
    session_.look([&](Viewpoint& view) {
      view.phasePath = parsePath(path_->chosen());
      view.line = {};
    });
  });
  connect(against_, &Combo::activated, this, [this] {
    const std::string chosen = against_->chosen();
    session_.look([&](Viewpoint& view) {
      view.against = chosen.empty() ? std::nullopt : std::optional{parsePath(chosen)};
      view.line = {};
    });
  });
  connect(edit_, &QPushButton::clicked, this,
          [this] { Q_EMIT copyWanted(parsePath(path_->chosen()).variant); });
  connect(across_, &Combo::activated, this,
          [this] { session_.edit([&](Request& request) { request.across = across_->chosen(); }); });
  connect(io_, &QLineEdit::editingFinished, this, &ViewBar::typeIo);
  // The arrow keys then step the lesson again.
  connect(io_, &QLineEdit::returnPressed, io_, &QWidget::clearFocus);
  connect(copy_, &QPushButton::clicked, this, &ViewBar::copySentence);
  connect(&session_, &Session::runChanged, this, &ViewBar::refresh);
}

void ViewBar::typeIo() {
  if (!io_->isModified()) return;
  io_->setModified(false);
  session_.reporting([&] {
    const double seconds = io_->text().isEmpty() ? 0 : parseDuration(io_->text().toStdString());
    session_.look([&](Viewpoint& view) { view.io = seconds; });
  });
  refresh();
}

void ViewBar::copySentence() {
  const Run& run = session_.run();
  const std::string sentence =
      sentenceOf(session_.workload(), run, ladderAt(run, session_.focus(), session_.view().io));
  if (sentence.empty())
    return Q_EMIT session_.problem("there is no time with copies at this size to make a claim from");
  QApplication::clipboard()->setText(
      qs(fmt::format("{} {} {}", settingsOf(session_.workload(), run.request), sentence, provenanceOf(run))));
  copy_->setText("Copied");
  QTimer::singleShot(1500, copy_, [this] { copy_->setText("Copy the sentence"); });
}

void ViewBar::refreshViews() {
  const QSignalBlocker quiet{tabs_};
  for (int group = 0; group < tabs_->count(); ++group) {
    const bool shown = !kindsIn(group).empty();
    if (tabs_->isTabVisible(group) == shown) continue;
    tabs_->setTabVisible(group, shown);
    tabs_->updateGeometry();
    tabs_->adjustSize();
  }
  const View& current = viewFor(session_.view().kind);
  tabs_->setCurrentIndex(current.group);
  QList<std::pair<QString, QString>> items;
  for (const ChartKind kind : kindsIn(current.group)) items.emplace_back(viewFor(kind).title, qs(id(kind)));
  views_->offer(items, qs(id(current.kind)));
  views_->setVisible(items.size() > 1);
  setEnabled(!session_.view().veiled);
}

void ViewBar::refreshPaths() {
  const WorkloadInfo& workload = session_.workload();
  const Viewpoint& view = session_.view();
  const Path chosen = view.pathOf(workload, session_.run().request).value_or(Path{});
  Request offered = session_.run().request;
  if (view.kind == ChartKind::Code) {
    // Any kernel's code can be shown, whether it is ticked or not.
    for (const Path& path : workload.paths()) {
      if (path.route == Route::GpuResident) offered.include(path);
    }
  }
  QList<std::pair<QString, QString>> paths;
  QList<std::pair<QString, QString>> others{{"Compare with…", ""}};
  for (const Path& path : offered.paths) {
    const QString label = qs(Names{workload, session_.run()}.label(path));
    paths.emplace_back(label, qs(id(path)));
    if (path.route == Route::GpuResident && path.variant != chosen.variant)
      others.emplace_back("Before: " + label.section(": ", -1), qs(id(path)));
  }
  path_->offer(paths, qs(id(chosen)));
  const bool compares = view.against && view.against->variant != chosen.variant;
  against_->offer(others, compares ? qs(id(*view.against)) : "");
  const bool showsKernel = view.kind == ChartKind::Code && onGpu(chosen.route);
  against_->setVisible(showsKernel);
  edit_->setVisible(showsKernel && !workload.editableCopy(chosen.variant).empty());
}

void ViewBar::refresh() {
  const Request& request = session_.run().request;
  const Viewpoint& view = session_.view();
  const ChartKind kind = view.kind;
  if (!suits(kind, session_)) return session_.look([](Viewpoint& plain) { plain.kind = ChartKind::Time; });
  refreshViews();
  refreshPaths();
  scale_->offer({{"100%", "shares"}, {"Absolute", "phases"}}, qs(id(kind)));
  QList<std::pair<QString, QString>> items;
  for (const Parameter* parameter : session_.mapParameters())
    items.emplace_back(qs(parameter->label), qs(parameter->id));
  across_->offer(items, qs(request.across));
  if (!io_->isModified()) io_->setText(view.io > 0 ? qs(formatTime(view.io)).remove(',') : "");

  scale_->setVisible(kind == ChartKind::Phases || kind == ChartKind::Shares);
  path_->setVisible(kind == ChartKind::Phases || kind == ChartKind::Shares || kind == ChartKind::Timeline ||
                    kind == ChartKind::Code);
  across_->setVisible(kind == ChartKind::Map);
  for (QWidget* widget : std::initializer_list<QWidget*>{ioLabel_, io_, copy_})
    widget->setVisible(kind == ChartKind::Ladder);
}

}  // namespace breakeven::ui
