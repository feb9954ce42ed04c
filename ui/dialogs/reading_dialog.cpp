#include "ui/dialogs/reading_dialog.hpp"

#include <QBoxLayout>
#include <QComboBox>
#include <QDialog>
#include <QDialogButtonBox>
#include <QHeaderView>
#include <QPushButton>
#include <QTableWidget>

#include "core/base/plain_text.hpp"
#include "core/import/document.hpp"
#include "core/import/open.hpp"
#include "core/narration/names.hpp"
#include "ui/common/text.hpp"
#include "ui/common/theme.hpp"
#include "ui/dialogs/run_preview.hpp"

namespace breakeven::ui {
namespace {

using import::Role;

constexpr int kShownRows = 4;
/// Of a longer table, the preview reads only the start.
constexpr std::size_t kPreviewedBytes = 1 << 19;

constexpr auto kRoleLabels = std::to_array<const char*>(
    {"CPU's time", "GPU's time", "Other time", "Size", "Upload", "Kernel", "Download", "Other overhead",
     "Total of the parts", "Names the curve", "Unit", "Number of calls", "Right or wrong", "Leave out"});

Role roleOf(const Path& curve) {
  if (curve.route == Route::Unnamed) return Role::Time;
  return onGpu(curve.route) ? Role::Gpu : Role::Cpu;
}

std::string_view startOf(std::string_view text) {
  const bool whole = text.size() <= kPreviewedBytes || text[text.find_first_not_of(" \t\r\n")] == '{';
  return whole ? text : text.substr(0, text.find_last_of("\r\n", kPreviewedBytes));
}

class ReadingDialog final : public QDialog {
 public:
  ReadingDialog(std::string_view text, Catalogue catalogue, import::Answers answers, const QString& question,
                QWidget* parent)
      : QDialog{parent}, text_{startOf(text)}, catalogue_{catalogue}, answers_{std::move(answers)} {
    setWindowTitle("How to read these timings");
    resize(QSize{1120, 680}.boundedTo(parent->size()));
    findTable();
    if (!question.isEmpty()) adoptProposal();
    auto* layout = new QVBoxLayout{this};
    layout->addWidget(
        plainLabel("lesson", (question.isEmpty() ? "" : question + ". ") + "Check what each column holds."));
    layout->addWidget(makeTable());
    layout->addLayout(makeChoices());
    layout->addWidget(preview_, 1);
    layout->addWidget(buttons_);
    connect(buttons_, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons_, &QDialogButtonBox::rejected, this, &QDialog::reject);
    refresh();
  }

  [[nodiscard]] const import::Answers& answers() const { return answers_; }

 private:
  /// A benchmark tool's results have curves, and no columns to choose.
  void findTable() {
    try {
      grid_ = import::tableIn(text_);
      if (import::isBenchmarkCsv(grid_) || import::isOwnCsv(grid_)) grid_ = {};
    } catch (const InputError&) {
      grid_ = {};
    }
  }

  [[nodiscard]] import::Reading reading() const {
    try {
      return import::readingOf(grid_, answers_);
    } catch (const InputError&) {
      return {};
    }
  }

  /// What the dialog shows is the answer, once the user accepts it.
  void adoptProposal() {
    for (const import::Column& column : reading().columns) {
      if (!isTimed(column.role)) answers_.roles[lowerCase(column.heading)] = column.role;
    }
    if (reading().doubt && !answers_.unit.known()) answers_.unit = import::unitNamed("ms");
  }

  QWidget* makeTable() {
    const int rows = std::min(kShownRows, static_cast<int>(grid_.rows.size()));
    table_->setRowCount(rows + 2);
    table_->setAccessibleName("Columns");
    table_->setEditTriggers(QAbstractItemView::NoEditTriggers);
    table_->setSelectionMode(QAbstractItemView::NoSelection);
    table_->setTabKeyNavigation(false);
    table_->horizontalHeader()->hide();
    table_->horizontalHeader()->setDefaultSectionSize(144);
    table_->verticalHeader()->hide();
    table_->verticalHeader()->setDefaultSectionSize(26);
    table_->setFixedHeight((26 * (rows + 2)) + 20);
    for (std::size_t i = 0; i < grid_.header.cells.size(); ++i) {
      const std::string heading =
          grid_.header[i].empty() ? fmt::format("column {}", i + 1) : std::string{grid_.header[i]};
      const auto all = allOf<Role>();
      const int column = addColumn(heading, all);
      for (int row = 0; row < rows; ++row)
        table_->setItem(
            row + 2, column,
            new QTableWidgetItem{qs(printableLine(grid_.rows[static_cast<std::size_t>(row)][i]))});
    }
    return table_;
  }

  int addColumn(const std::string& name, std::span<const Role> roles) {
    const int column = table_->columnCount();
    table_->setColumnCount(column + 1);
    auto* combo = new QComboBox;
    combo->setAccessibleName("Role of " + qs(name));
    for (const Role role : roles)
      combo->addItem(kRoleLabels.at(static_cast<std::size_t>(role)), static_cast<int>(role));
    table_->setCellWidget(0, column, combo);
    auto* heading = new QTableWidgetItem{qs(printableLine(name))};
    heading->setFont(fontOf(14, QFont::DemiBold));
    table_->setItem(1, column, heading);
    roles_[lowerCase(name)] = combo;
    connect(combo, &QComboBox::activated, this, [this, combo, name] {
      answer(lowerCase(name), static_cast<Role>(combo->currentData().toInt()));
    });
    return column;
  }

  void answer(const std::string& name, Role role) {
    if (role == Role::Size)
      std::erase_if(answers_.roles, [](const auto& each) { return each.second == Role::Size; });
    answers_.roles[name] = role;
    answers_.compare.clear();
    refresh();
  }

  QLayout* makeChoices() {
    auto* unit = new QComboBox;
    unit->setAccessibleName("Unit");
    unit->addItems({"none", "s", "ms", "µs", "ns", "GB/s", "GFLOP/s", "TFLOP/s"});
    for (int i = 0; i < unit->count(); ++i) {
      if (import::unitNamed(unit->itemText(i).toStdString()) == answers_.unit) unit->setCurrentIndex(i);
    }
    connect(unit, &QComboBox::textActivated, this, [this](const QString& name) {
      answers_.unit = import::unitNamed(name.toStdString());
      refresh();
    });
    auto* row = new QHBoxLayout;
    row->addWidget(new QLabel{"Unit where none is named"});
    row->addWidget(unit);
    row->addStretch();
    for (const auto& [label, combo] : {std::pair{"Ask where", challenger_}, {"beats", baseline_}}) {
      combo->setAccessibleName(combo == baseline_ ? "Baseline" : "Challenger");
      combo->setMinimumWidth(170);
      row->addWidget(new QLabel{label});
      row->addWidget(combo);
      connect(combo, &QComboBox::activated, this, [this] {
        answers_.compare = {baseline_->currentData().toString().toStdString(),
                            challenger_->currentData().toString().toStdString()};
        refresh();
      });
    }
    return row;
  }

  void showRole(const std::string& name, Role role) {
    const auto found = roles_.find(lowerCase(name));
    if (found != roles_.end())
      found->second->setCurrentIndex(found->second->findData(static_cast<int>(role)));
  }

  /// Curves that the rows name get a role of their own, after the columns.
  void showCurves(const Run& run, const import::Reading& reading) {
    constexpr std::array kOfCurves{Role::Cpu, Role::Gpu, Role::Time, Role::Ignore};
    for (const Path& curve : run.request.paths) {
      if (std::ranges::count(reading.columns, curve.variant, &import::Column::name) > 0) continue;
      if (!roles_.contains(lowerCase(curve.variant))) {
        const int column = addColumn(curve.variant, kOfCurves);
        table_->setItem(2, column, new QTableWidgetItem{"(a curve)"});
      }
      showRole(curve.variant, roleOf(curve));
    }
  }

  void showPair(const Run& run) {
    const Comparison pair = mainComparison(workloadOf(catalogue_, run), run.request).value_or(Comparison{});
    for (QComboBox* combo : {baseline_, challenger_}) {
      combo->clear();
      for (const Path& curve : run.request.paths) combo->addItem(qs(curve.variant), qs(curve.variant));
    }
    const bool severalCpus = std::ranges::count(run.request.paths, Role::Cpu, roleOf) > 1;
    if (severalCpus && baseline_->findText("cpu", Qt::MatchFixedString) < 0)
      baseline_->insertItem(0, "the faster CPU curve", "cpu");
    baseline_->setCurrentIndex(pair.baseline ? baseline_->findData(qs(pair.baseline->variant)) : 0);
    challenger_->setCurrentIndex(challenger_->findData(qs(pair.challenger.variant)));
  }

  void refresh() {
    const import::Reading proposal = reading();
    for (const import::Column& column : proposal.columns) showRole(column.heading, column.role);
    bool readable = true;
    try {
      Run run = parseAny(text_, "", catalogue_, answers_);
      showCurves(run, proposal);
      compareIn(run, answers_.compare);
      showPair(run);
      preview_->setRun(run, catalogue_);
    } catch (const InputError& error) {
      preview_->setProblem(qs(capitalised(printable(error.what()))) + '.');
      readable = false;
    }
    buttons_->button(QDialogButtonBox::Ok)->setEnabled(readable);
  }

  std::string_view text_;
  Catalogue catalogue_;
  import::Answers answers_;
  import::Grid grid_;
  /// By the name of a column or a curve, in lower case.
  std::map<std::string, QComboBox*> roles_;
  QTableWidget* table_ = new QTableWidget;
  QComboBox* baseline_ = new QComboBox;
  QComboBox* challenger_ = new QComboBox;
  RunPreview* preview_ = new RunPreview;
  QDialogButtonBox* buttons_ = new QDialogButtonBox{QDialogButtonBox::Ok | QDialogButtonBox::Cancel};
};

}  // namespace

std::optional<import::Answers> askForReading(const std::string& text, Catalogue catalogue,
                                             import::Answers answers, const QString& question,
                                             QWidget* parent) {
  // A curve's name can change with the roles, and an answer about it then has no use.
  answers.strict = false;
  ReadingDialog dialog{text, catalogue, std::move(answers), question, parent};
  return dialog.exec() == QDialog::Accepted ? std::optional{dialog.answers()} : std::nullopt;
}

}  // namespace breakeven::ui
