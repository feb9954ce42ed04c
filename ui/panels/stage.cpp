#include "ui/panels/stage.hpp"

#include <QBoxLayout>
#include <QHeaderView>
#include <QStackedWidget>
#include <QTableView>

#include "core/narration/caption.hpp"
#include "ui/charts/code.hpp"
#include "ui/common/flowing_label.hpp"
#include "ui/common/text.hpp"
#include "ui/panels/lesson_bar.hpp"
#include "ui/panels/readout.hpp"
#include "ui/panels/view_bar.hpp"

namespace breakeven::ui {
namespace {

constexpr int kRowsToFit = 50;

bool canChangeCpu(const Request& request, const Recordings& recordings) {
  if (!request.usesRecording() || std::ranges::all_of(request.paths, onGpu, &Path::route)) return false;
  return request.recordedCpu || !recordings.runs(request.gpu, request.workload).empty();
}

}  // namespace

Stage::Stage(Session& session, LessonPlayer& player, const Theme& theme)
    : session_{session},
      player_{player},
      problem_{new Notice{true}},
      notice_{new Notice{false}},
      headline_{new FlowingLabel{"headline"}},
      details_{new FlowingLabel{"muted"}},
      views_{new QStackedWidget},
      view_{new ChartView{session, theme}},
      table_{new QTableView},
      model_{new PointsModel{this}},
      slider_{new LogSlider{theme, "Size"}},
      readout_{new Readout{session}},
      provenance_{new FlowingLabel{"small"}} {
  setObjectName("stage");
  headline_->setObjectName("headline");
  provenance_->setObjectName("provenance");
  for (auto* label : {headline_, details_, provenance_}) {
    label->setAlignment(Qt::AlignTop);
    label->setTextInteractionFlags(Qt::TextSelectableByMouse);
  }
  buildTable();
  views_->addWidget(view_);
  views_->addWidget(table_);
  auto* layout = new QVBoxLayout{this};
  layout->setContentsMargins(14, 10, 14, 8);
  layout->setSpacing(5);
  for (QWidget* widget : std::initializer_list<QWidget*>{problem_, notice_, makeLessonBar(session, player),
                                                         headline_, details_, new ViewBar{session}})
    layout->addWidget(widget);
  layout->addWidget(views_, 1);
  layout->addWidget(slider_);
  layout->addWidget(readout_);
  layout->addWidget(provenance_);

  connectSlider();
  connect(&session, &Session::runChanged, this, &Stage::refresh);
  connect(&session, &Session::focusChanged, this, [this] {
    if (!view_->plot().alongSizes) refresh();
  });
  connect(&session, &Session::requestChanged, this, &Stage::startOver);
  connect(&session, &Session::viewChanged, this, &Stage::startOver);
  connect(&player, &LessonPlayer::changed, this, &Stage::startOver);
  connect(&session, &Session::problem, this, [this](const QString& message) {
    // A compiler's message starts with the file's name, which keeps its case.
    const bool named = message.section(' ', 0, 0).contains('.');
    problem_->say(named ? message : message.left(1).toUpper() + message.mid(1), "Dismiss",
                  [this] { problem_->say({}); });
  });
  refresh();
}

void Stage::setPresenting(double scale) {
  hallScale_ = scale;
  view_->setBold(scale > 0);
  restyle();
}

void Stage::setCompact(bool compact) {
  if (std::exchange(compact_, compact) != compact) restyle();
}

void Stage::restyle() {
  const auto pixels = [&](int at720) { return QString::number(qRound(at720 * hallScale_)); };
  QString style;
  if (compact_) {
    style =
        "QLabel[role=headline] { font-size: 17px; } QLabel[role=lesson] { font-size: 14px; } "
        "QLabel[role=muted], QLabel[role=notice] { font-size: 12px; } QLabel[role=small] { font-size: 11px; "
        "}";
  }
  if (hallScale_ > 0) {
    style =
        QString{
            "QLabel[role=headline] { font-size: %1px; } QLabel[role=lesson], #guesses QPushButton { "
            "font-size: %2px; } "
            "QLabel[role=muted], QLabel[role=section], QTabBar, QLineEdit, QComboBox, "
            "QPushButton[role=chip], QLabel[role=notice] { font-size: %3px; } "
            "QLabel[role=small] { font-size: %4px; }"}
            .arg(pixels(30), pixels(22), pixels(15), pixels(13));
  }
  setStyleSheet(style);
  layout()->setSpacing(compact_ ? 2 : 5);
  startOver();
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
  table_->horizontalHeader()->setResizeContentsPrecision(kRowsToFit);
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
        // Under a chart whose axis is not the size, the slider must not look like part of it.
        const Plot& plot = view_->plot();
        slider_->setTrack(plot.alongSizes ? plot.area.left() : 11,
                          plot.alongSizes ? plot.area.right() : view_->width() - 11);
      },
      Qt::QueuedConnection);
  connect(slider_, &LogSlider::held, &session_, &Session::setDragging);
  connect(slider_, &LogSlider::moved, this,
          [this](std::size_t /*handle*/, double size) { view_->focusAt(size); });
  connect(slider_, &LogSlider::stepped, this, [this](std::size_t /*handle*/, double size) {
    session_.setFocus(stepSize(session_.focus(), size));
  });
}

void Stage::startOver() {
  for (auto* label : {headline_, details_, provenance_}) {
    if (session_.dragging()) break;
    label->clear();
    label->setMinimumHeight(0);
  }
  refresh();
}

void Stage::refreshNotice() {
  const Run& run = session_.run();
  const OpenClOffer offer = run.machines.empty() ? OpenClOffer{} : run.machines.front().openCl;
  const bool standsIn =
      session_.request().gpu == kGpuAuto && run.request.usesRecording() && !run.request.recordedCpu;
  const bool lacksGpu = standsIn || (run.request.usesOpenCl() && liveGpuOf(run) == nullptr);
  const QString notes = qs(paragraphOf({paragraphOf(run.notes), lacksGpu ? offer.advice : ""}));
  const auto changeGpu = [this](std::string_view gpu) {
    return [this, gpu] { session_.edit([&](Request& request) { request.setGpu(gpu); }); };
  };
  const auto measureHere = [this] { session_.edit([](Request& /*unchanged*/) {}); };
  if (hallScale_ > 0 || player_.playing()) {
    // The line under the chart still says where the times come from.
    notice_->say({});
  } else if (!session_.recoveredFile().isEmpty()) {
    notice_->say("This run was recovered after a crash, and is kept as " + session_.recoveredFile() + ".",
                 "Measure it again", measureHere);
  } else if (session_.showsFile() && session_.request().abilities().measuresAgain) {
    notice_->say("This is the run " + session_.fileName() + ". Changing a control measures anew.",
                 "Measure it here", measureHere);
  } else if (standsIn && offer.hasGpu()) {
    notice_->say(notes, "Measure the " + qs(offer.devices.front().name).replace('&', "&&"),
                 changeGpu(kGpuOpenCl));
  } else if (lacksGpu && !standsIn && !notes.isEmpty()) {
    notice_->say(notes, "Use a recording", changeGpu(kGpuAuto));
  } else if (session_.request().usesOpenCl() && !session_.progress().error.empty()) {
    notice_->say("This OpenCL driver has failed.", "Use a recording", changeGpu(kGpuAuto));
  } else if (run.request.usesRecording() &&
             session_.recordings().nearest(run.request) != run.request.settings) {
    notice_->say(notes, "Use the nearest recording", [this] {
      session_.edit([&](Request& request) {
        request.settings = session_.recordings().nearest(session_.run().request);
      });
    });
  } else if (canChangeCpu(run.request, session_.recordings())) {
    notice_->say(
        notes, run.request.recordedCpu ? "Use this machine's CPU" : "Use the recording's CPU",
        [this] { session_.edit([](Request& request) { request.recordedCpu = !request.recordedCpu; }); });
  } else {
    notice_->say(notes);
  }
}

void Stage::refresh() {
  const Run& run = session_.run();
  const Chart chart = view_->chart();
  const ChartKind kind = session_.view().kind;
  views_->setCurrentIndex(kind == ChartKind::Table ? 1 : 0);
  slider_->setVisible(kind < ChartKind::Table);
  readout_->setVisible(hallScale_ > 0 && kind < ChartKind::Table);
  // While a size is being dragged along a chart, nothing may move that chart under the hand.
  if (!session_.dragging() || !view_->plot().alongSizes) {
    const Progress& progress = session_.progress();
    const bool waiting =
        !progress.finished && kind != ChartKind::Code &&
        (progress.planned == 0 || (chart.findings.verdicts.empty() && chart.findings.cliffs.empty()));
    const QString state = progress.planned == 0 ? qs(progress.activity) : "measuring";
    setSteadily(headline_, waiting && !session_.view().veiled ? state.left(1).toUpper() + state.mid(1) + "…"
                                                              : qs(chart.headline()));
    setSteadily(details_, qs(chart.details()));
    details_->setVisible(!player_.playing());
    auto small = cautionsOf(session_.workload(), run, session_.findings().caveats);
    small.insert(small.begin(), provenanceOf(run));
    // A lesson's text takes the details' place.
    if (player_.playing() && kind == ChartKind::Code) small.push_back(codeFactsOf(chart));
    setSteadily(provenance_, qs(paragraphOf(small)));
    refreshNotice();
  }
  if (kind == ChartKind::Table) refreshTable();
}

void Stage::refreshTable() {
  model_->show(session_.workload(), session_.wholeRun());
  table_->resizeColumnsToContents();
  // The widest size is the last, which may lie beyond the rows that were fitted.
  const QModelIndex largest = model_->index(model_->rowCount({}) - 1, 0);
  table_->setColumnWidth(0, std::max(table_->columnWidth(0), table_->sizeHintForIndex(largest).width() + 2));
}

}  // namespace breakeven::ui
