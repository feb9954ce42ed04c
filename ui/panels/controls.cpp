#include "ui/panels/controls.hpp"

#include <QPushButton>
#include <QToolButton>

#include "core/narration/names.hpp"
#include "ui/common/text.hpp"
#include "ui/panels/parameter_form.hpp"
#include "ui/panels/path_list.hpp"
#include "ui/panels/range_editor.hpp"
#include "ui/panels/what_if.hpp"

namespace breakeven::ui {
namespace {

void addSection(QVBoxLayout* layout, const char* title, QWidget* content) {
  if (layout->count() > 0) layout->addSpacing(8);
  layout->addWidget(plainLabel("section", title));
  layout->addWidget(content);
}

/// The groups come in the order of their first workloads.
QList<std::pair<QString, QString>> groupedWorkloadsOf(Catalogue catalogue) {
  QList<std::pair<QString, QString>> items;
  std::set<std::string> listed;
  for (const WorkloadInfo& first : catalogue) {
    if (!listed.insert(first.group).second) continue;
    items.emplace_back(qs(first.group).toUpper(), Combo::kHeading);
    for (const WorkloadInfo& each : catalogue) {
      if (each.group == first.group) items.emplace_back(qs(each.title), qs(each.id));
    }
  }
  return items;
}

}  // namespace

Controls::Controls(Session& session, const Theme& theme)
    : session_{session},
      workload_{new Combo{"Workload"}},
      formula_{plainLabel("formula")},
      summary_{plainLabel("muted")},
      baseline_{new Combo{"Baseline of the verdict"}},
      challenger_{new Combo{"Challenger of the verdict"}},
      effort_{new Combo{"Effort"}},
      measuring_{new QWidget},
      paths_{new QWidget},
      commands_{new QPushButton{"Change the commands…"}} {
  setAccessibleName("Controls");
  setFrameShape(NoFrame);
  setFocusPolicy(Qt::NoFocus);
  setWidgetResizable(true);
  setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  setMinimumWidth(256);
  auto* content = new QWidget;
  auto* layout = new QVBoxLayout{content};
  layout->setContentsMargins(12, 6, 8, 6);
  layout->setSpacing(4);

  addSection(layout, "WORKLOAD", workload_);
  layout->addWidget(formula_);
  layout->addWidget(summary_);
  auto* inner = new QVBoxLayout{measuring_};
  inner->setContentsMargins(0, 8, 0, 0);
  inner->setSpacing(4);
  addSection(inner, "SWEEP", new RangeEditor{session, theme});
  inner->addSpacing(8);
  inner->addWidget(new ParameterForm{session, false});
  auto* paths = new QVBoxLayout{paths_};
  paths->setContentsMargins(0, 8, 0, 0);
  paths->setSpacing(4);
  addSection(paths, "CURVES", new PathList{session, theme});
  inner->addWidget(paths_);
  commands_->setProperty("role", "chip");
  inner->addWidget(commands_, 0, Qt::AlignLeft);
  connect(commands_, &QPushButton::clicked, this, &Controls::commandsWanted);
  layout->addWidget(measuring_);
  layout->insertWidget(0, makeWhatIfPanel(session));

  auto* fold = new QToolButton;
  QWidget* more = buildMore();
  fold->setText("More settings ▸");
  fold->setAccessibleName("More settings");
  fold->setCheckable(true);
  more->hide();
  connect(fold, &QToolButton::toggled, this, [fold, more](bool open) {
    fold->setText(open ? "More settings ▾" : "More settings ▸");
    more->setVisible(open);
  });
  layout->addWidget(fold);
  layout->addWidget(more);
  layout->addStretch();
  setWidget(content);

  connect(workload_, &Combo::activated, this,
          [this] { session_.begin(findWorkload(session_.catalogue(), workload_->chosen()).request()); });
  connect(&session, &Session::requestChanged, this, &Controls::refresh);
  // It would give a prediction away.
  connect(&session, &Session::viewChanged, this, [this] { summary_->setVisible(!session_.view().veiled); });
  refresh();
}

QWidget* Controls::buildMore() {
  auto* more = new QWidget;
  auto* layout = new QVBoxLayout{more};
  layout->setContentsMargins({});
  layout->setSpacing(4);
  layout->addWidget(new ParameterForm{session_, true});
  addSection(layout, "VERDICT: WHERE DOES", challenger_);
  layout->addWidget(plainLabel("section", "BEAT"));
  layout->addWidget(baseline_);
  addSection(layout, "EFFORT", effort_);
  connect(baseline_, &Combo::activated, this, &Controls::compare);
  connect(challenger_, &Combo::activated, this, &Controls::compare);
  connect(effort_, &Combo::activated, this, [this] {
    session_.edit([&](Request& request) { request.effort = parseId<Effort>(effort_->chosen(), "effort"); });
  });
  return more;
}

void Controls::refresh() {
  const Request& request = session_.request();
  const WorkloadInfo& workload = session_.workload();
  workload_->setPlaceholderText(qs(workload.title));
  workload_->offer(groupedWorkloadsOf(session_.catalogue()), qs(workload.id));
  const Abilities abilities = request.abilities();
  measuring_->setVisible(abilities.measuresAgain);
  effort_->setEnabled(abilities.measuresAgain);
  paths_->setVisible(abilities.knowsWork);
  commands_->setVisible(request.commands.has_value());
  formula_->setText(qs(workload.formula));
  summary_->setText(qs(workload.summary));
  effort_->offer({{"Quick", "quick"}, {"Thorough, for reports", "thorough"}}, qs(id(request.effort)));

  QList<std::pair<QString, QString>> items;
  for (const auto& path : request.paths) {
    if (path.route != Route::GpuUnsynced)
      items.emplace_back(qs(inWordsOf(session_.run(), workload.label(path))), qs(id(path)));
  }
  const Comparison shown = mainComparison(workload, request).value_or(Comparison{});
  challenger_->offer(items, qs(id(shown.challenger)));
  if (!std::ranges::all_of(request.paths, onGpu, &Path::route)) items.prepend({"The faster CPU path", "cpu"});
  baseline_->offer(items, shown.baseline ? qs(id(*shown.baseline)) : "cpu");
}

void Controls::compare() {
  session_.edit([&](Request& request) {
    Comparison comparison{.challenger = parsePath(challenger_->chosen())};
    if (baseline_->chosen() != "cpu") comparison.baseline = parsePath(baseline_->chosen());
    request.compare = comparison;
  });
}

}  // namespace breakeven::ui
