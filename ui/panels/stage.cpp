#include "ui/panels/stage.hpp"

#include <QBoxLayout>
#include <QHeaderView>
#include <QShortcut>

#include "core/analysis/caption.hpp"
#include "core/sources/local_source.hpp"
#include "ui/panels/picture_view.hpp"
#include "ui/text.hpp"

namespace breakeven::ui {
namespace {

enum Tab : std::uint8_t { kTime, kSpeedup, kThroughput, kRoofline, kPhases, kTable, kPicture };

QString joined(const std::vector<std::string>& sentences) {
  return qs(fmt::format("{}", fmt::join(sentences, " ")));
}

/// A label that only grows until the request changes, so that the chart does not jump with every point.
void setSteadily(QLabel* label, const QString& text) {
  if (text == label->text()) return;
  if (label->isVisible())
    label->setMinimumHeight(std::max(label->minimumHeight(), label->heightForWidth(label->width())));
  label->setText(text);
}

}  // namespace

Stage::Stage(Session& session, const Theme& theme)
    : session_{session},
      problem_{new Notice{true}},
      notice_{new Notice{false}},
      headline_{plainLabel("headline")},
      details_{plainLabel("muted")},
      tabs_{new QTabBar},
      phasePath_{new Combo{"Path to take apart"}},
      scale_{new Combo{"Scale of the bars"}},
      views_{new QStackedWidget},
      view_{new ChartView{session, theme}},
      table_{new QTableView},
      model_{new PointsModel{this}},
      slider_{new LogSlider{theme, "Size"}},
      provenance_{plainLabel("small")} {
  setObjectName("stage");
  headline_->setObjectName("headline");
  provenance_->setObjectName("provenance");
  for (auto* label : {headline_, details_, provenance_}) {
    label->setAlignment(Qt::AlignTop);
    label->setTextInteractionFlags(Qt::TextSelectableByMouse);
  }
  tabs_->setAccessibleName("Views");
  tabs_->setDrawBase(false);
  tabs_->setUsesScrollButtons(false);
  for (const char* title : {"Time", "Speed-up", "Throughput", "Roofline", "Phases", "Table", "Picture"}) {
    const int tab = tabs_->addTab(title);
    new QShortcut{QKeySequence{QString{"Ctrl+%1"}.arg(tab + 1)}, this, [this, tab] {
                    if (tabs_->isTabVisible(tab)) tabs_->setCurrentIndex(tab);
                  }};
  }
  phasePath_->setMinimumContentsLength(18);
  scale_->offer({{"100%", "shares"}, {"Absolute", "phases"}}, "shares");
  buildTable();
  views_->addWidget(view_);
  views_->addWidget(table_);
  views_->addWidget(new PictureView{session, theme});

  auto* bar = new QHBoxLayout;
  bar->addStretch();
  bar->addWidget(phasePath_);
  bar->addWidget(scale_);
  auto* layout = new QVBoxLayout{this};
  layout->setContentsMargins(14, 10, 14, 8);
  layout->setSpacing(5);
  for (QWidget* widget : std::initializer_list<QWidget*>{problem_, notice_, headline_, details_})
    layout->addWidget(widget);
  layout->addWidget(tabs_, 0, Qt::AlignLeft);
  layout->addLayout(bar);
  layout->addWidget(views_, 1);
  layout->addWidget(slider_);
  layout->addWidget(provenance_);

  connectSlider();
  connect(tabs_, &QTabBar::currentChanged, this, &Stage::switchView);
  connect(scale_, &Combo::currentIndexChanged, this, &Stage::switchView);
  connect(phasePath_, &Combo::activated, this,
          [this] { view_->setPhasePath(parsePath(phasePath_->chosen())); });
  connect(&session, &Session::runChanged, this, &Stage::refresh);
  connect(&session, &Session::requestChanged, this, [this] {
    for (auto* label : {headline_, details_, provenance_}) {
      label->clear();
      label->setMinimumHeight(0);
    }
    refresh();
  });
  connect(&session, &Session::problem, this, [this](QString message) {
    if (!message.isEmpty()) message[0] = message[0].toUpper();
    problem_->say(message, "Dismiss", [this] { problem_->say({}); });
  });
  switchView();
}

void Stage::buildTable() {
  table_->setAccessibleName("Points");
  table_->setModel(model_);
  table_->setFrameShape(NoFrame);
  table_->setShowGrid(false);
  table_->setWordWrap(false);
  table_->setTabKeyNavigation(false);
  table_->setAlternatingRowColors(true);
  table_->setSelectionBehavior(QAbstractItemView::SelectRows);
  table_->setSelectionMode(QAbstractItemView::SingleSelection);
  table_->verticalHeader()->hide();
  table_->verticalHeader()->setDefaultSectionSize(26);
  table_->horizontalHeader()->setStretchLastSection(true);
  table_->horizontalHeader()->setHighlightSections(false);
  for (int column = 0; const int width : {118, 190, 116, 156, 78, 88})
    table_->setColumnWidth(column++, width);
  connect(table_->selectionModel(), &QItemSelectionModel::currentRowChanged, this,
          [this](const QModelIndex& row) {
            if (row.isValid()) session_.setFocus(row.data(PointsModel::kSizeRole).toLongLong());
          });
}

void Stage::connectSlider() {
  const auto follow = [this] { slider_->setValues({static_cast<double>(session_.focus())}); };
  connect(&session_, &Session::focusChanged, this, follow);
  connect(&session_, &Session::requestChanged, this, follow);
  follow();
  connect(
      view_, &ChartView::plotMoved, this,
      [this] {
        slider_->setAxis(view_->sizeAxis());
        slider_->setTrack(view_->plot().area.left(), view_->plot().area.right());
      },
      Qt::QueuedConnection);
  connect(slider_, &LogSlider::held, &session_, &Session::setDragging);
  connect(slider_, &LogSlider::moved, this,
          [this](std::size_t /*handle*/, double size) { view_->focusAt(size); });
  connect(slider_, &LogSlider::stepped, this, [this](std::size_t /*handle*/, double size) {
    session_.setFocus(stepSize(session_.focus(), size));
  });
}

void Stage::showChart(ChartKind kind) {
  if (kind >= ChartKind::Phases) scale_->setCurrentIndex(scale_->findData(qs(id(kind))));
  tabs_->setCurrentIndex(std::min<int>(static_cast<int>(kind), kPhases));
}

void Stage::switchView() {
  const int tab = tabs_->currentIndex();
  views_->setCurrentIndex(std::max(0, tab - kPhases));
  slider_->setVisible(tab < kTable);
  phasePath_->setVisible(tab == kPhases);
  scale_->setVisible(tab == kPhases);
  session_.want(tab == kThroughput || tab == kRoofline, tab == kPicture);
  if (tab < kTable)
    view_->setKind(tab == kPhases ? parseId<ChartKind>(scale_->chosen(), "chart")
                                  : static_cast<ChartKind>(tab));
  refresh();
}

void Stage::refreshNotice() {
  const Run& run = session_.run();
  const auto noted = [&](std::string_view start) {
    return std::ranges::any_of(run.notes, [&](const std::string& note) { return note.starts_with(start); });
  };
  if (!session_.fileName().isEmpty()) {
    notice_->say("This is the saved run " + session_.fileName() + ". Changing a control measures anew.",
                 "Measure it here", [this] { session_.edit([](Request& /*unchanged*/) {}); });
  } else if (noted(kNotRecorded) && session_.recordings().nearest(run.request) != run.request.settings) {
    notice_->say(joined(run.notes), "Use the nearest recording", [this] {
      session_.edit([&](Request& request) {
        request.settings = session_.recordings().nearest(session_.run().request);
      });
    });
  } else if (run.request.usesRecording() && !std::ranges::all_of(run.request.paths, onGpu, &Path::route)) {
    notice_->say(
        joined(run.notes), run.request.recordedCpu ? "Use this machine's CPU" : "Use the recording's CPU",
        [this] { session_.edit([](Request& request) { request.recordedCpu = !request.recordedCpu; }); });
  } else {
    notice_->say(joined(run.notes));
  }
}

void Stage::refresh() {
  const Run& run = session_.run();
  const Findings& findings = session_.findings();
  const bool pictured = session_.workload().pictureSize > 0;
  if (!pictured && tabs_->currentIndex() == kPicture) tabs_->setCurrentIndex(kTime);
  if (tabs_->isTabVisible(kPicture) != pictured) tabs_->setTabVisible(kPicture, pictured);
  // While a size is being dragged, nothing may move the chart under the hand.
  if (!session_.dragging()) {
    const bool waiting =
        findings.verdicts.empty() && findings.cliffs.empty() && !session_.progress().finished;
    setSteadily(headline_, waiting ? "Measuring…" : qs(findings.headline));
    setSteadily(details_, joined(findings.details));
    auto small = cautionsOf(run);
    small.insert(small.begin(), provenanceOf(run));
    setSteadily(provenance_, joined(small));
    refreshNotice();
  }

  QList<std::pair<QString, QString>> items;
  for (const auto& path : run.request.paths)
    items.emplace_back(qs(session_.workload().label(path)), qs(id(path)));
  phasePath_->offer(items, qs(id(view_->chart().phasePath().value_or(Path{}))));
  if (tabs_->currentIndex() == kTable) model_->show(session_.workload(), run);
}

}  // namespace breakeven::ui
