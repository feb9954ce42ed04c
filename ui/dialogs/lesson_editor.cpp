#include "ui/dialogs/lesson_editor.hpp"

#include <QBoxLayout>
#include <QCheckBox>
#include <QComboBox>
#include <QLineEdit>
#include <QListWidget>
#include <QMessageBox>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QScopedValueRollback>

#include "core/lessons/narration.hpp"
#include "core/system/file_io.hpp"
#include "ui/common/text.hpp"
#include "ui/dialogs/save_dialog.hpp"

namespace breakeven::ui {
namespace {

QString summaryOf(const LessonStep& step) {
  return qs(fmt::format("{}, {}: {}", step.request.workload, id(step.view), step.text)).simplified();
}

}  // namespace

LessonEditor::LessonEditor(Session& session, LessonPlayer& player, QWidget* parent)
    : QDialog{parent},
      session_{session},
      player_{player},
      drafts_{session.catalogue()},
      draft_{drafts_.read(drafts_.held())},
      title_{new QLineEdit{qs(draft_.title)}},
      steps_{new QListWidget},
      text_{new QPlainTextEdit},
      warning_{plainLabel()},
      flags_{{{new QCheckBox{"Hide the GPU's curves, for a prediction"}, &LessonStep::predicts},
              {new QCheckBox{"Pin the step before"}, &LessonStep::pins},
              {new QCheckBox{"The main chart"}, &LessonStep::main}}} {
  setWindowTitle("Your own lesson");
  resize(680, 500);
  title_->setAccessibleName("Title of the lesson");
  title_->setMaxLength(100);
  warning_->setObjectName("Warning");
  steps_->setAccessibleName("Steps");
  steps_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  text_->setAccessibleName("Text of the step");
  text_->setTabChangesFocus(true);
  auto* list = new QHBoxLayout;
  list->addWidget(steps_, 1);
  list->addLayout(buildButtons());
  auto* options = new QHBoxLayout;
  for (const auto& [box, flag] : flags_) {
    options->addWidget(box);
    connect(box, &QCheckBox::clicked, this, &LessonEditor::readStep);
  }
  auto* layout = new QVBoxLayout{this};
  layout->addWidget(plainLabel("muted",
                               "Set the window up for a step, and add it here. A step keeps no GPU and no "
                               "what-if change: each student uses their own."));
  layout->addWidget(buildDraftList());
  layout->addWidget(title_);
  layout->addLayout(list, 2);
  layout->addWidget(text_, 1);
  layout->addWidget(warning_);
  layout->addLayout(options);
  layout->addWidget(plainLabel("small",
                               "The run on screen fills in {headline}, {size}, {guess}, {ladder}, {time "
                               "gpu-copies}, {rate gpu-resident}, "
                               "{why gpu-copies} and {duel gpu-copies cpu-parallel}."));
  connect(title_, &QLineEdit::textEdited, this, [this](const QString& title) {
    draft_.title = title.toStdString();
    warning_->clear();
    keep();
  });
  connect(text_, &QPlainTextEdit::textChanged, this, &LessonEditor::readStep);
  connect(steps_, &QListWidget::currentRowChanged, this, &LessonEditor::showStep);
  change(0, [](auto& /*unchanged*/) {});
}

/// It shows only if another window has left a draft.
QWidget* LessonEditor::buildDraftList() {
  auto* list = new QComboBox{this};
  list->setAccessibleName("Drafts");
  for (const int draft : drafts_.all())
    list->addItem(qs(fmt::format("Draft {}: {}", draft + 1, drafts_.read(draft).title)), draft);
  list->setCurrentIndex(list->findData(drafts_.held()));
  list->setHidden(list->count() < 2);
  connect(list, &QComboBox::activated, this, [this, list] {
    const int draft = list->currentData().toInt();
    if (draft == drafts_.held()) return;
    if (!drafts_.take(draft)) {
      list->setCurrentIndex(list->findData(drafts_.held()));
      return warning_->setText("That draft is open in another window.");
    }
    draft_ = drafts_.read(draft);
    title_->setText(qs(draft_.title));
    change(0, [](auto& /*unchanged*/) {});
  });
  return list;
}

QLayout* LessonEditor::buildButtons() {
  auto* column = new QVBoxLayout;
  // An action gets the chosen row, and is not called without one if it needs it.
  const auto add = [&](const char* label, bool needsRow, std::function<void(int)> action) {
    auto* button = new QPushButton{label};
    button->setObjectName(label);
    button->setAutoDefault(false);
    column->addWidget(button);
    connect(button, &QPushButton::clicked, this, [this, needsRow, action = std::move(action)] {
      if (!needsRow || steps_->currentRow() >= 0) session_.reporting([&] { action(steps_->currentRow()); });
    });
  };
  add("Add the current view", false, [this](int row) {
    if (draft_.steps.size() == kMostSteps)
      throw InputError{fmt::format("a lesson has at most {} steps", kMostSteps)};
    change(row + 1, [&](auto& steps) { steps.insert(steps.begin() + row + 1, stepOf(session_)); });
  });
  add("Move up", true, [this](int row) {
    change(row - 1,
           [&](auto& steps) { std::iter_swap(steps.begin() + row, steps.begin() + std::max(row - 1, 0)); });
  });
  add("Remove", true,
      [this](int row) { change(row, [&](auto& steps) { steps.erase(steps.begin() + row); }); });
  add("Copy the playing lesson", false, [this](int /*row*/) { copyPlayingLesson(); });
  column->addStretch();
  add("Play from here", true, [this](int row) {
    player_.start(draft_, static_cast<std::size_t>(row));
    hide();
  });
  add("Save…", true, [this](int /*row*/) { save(); });
  return column;
}

void LessonEditor::copyPlayingLesson() {
  if (!player_.playing()) throw InputError{"start or open a lesson first, to copy it"};
  if (!draft_.steps.empty() &&
      QMessageBox::question(this, windowTitle(), "Replace the steps that you have?") != QMessageBox::Yes)
    return;
  draft_.title = player_.lesson().title;
  title_->setText(qs(draft_.title));
  change(0, [&](auto& steps) { steps = player_.lesson().steps; });
}

void LessonEditor::change(int row, const std::function<void(std::vector<LessonStep>&)>& edit) {
  edit(draft_.steps);
  keep();
  steps_->clear();
  for (const auto& step : draft_.steps) steps_->addItem(summaryOf(step));
  steps_->setCurrentRow(std::min(std::max(row, 0), steps_->count() - 1));
  showStep();
}

void LessonEditor::showStep() {
  const QScopedValueRollback guard{showing_, true};
  const auto row = static_cast<std::size_t>(steps_->currentRow());
  const LessonStep step = row < draft_.steps.size() ? draft_.steps[row] : LessonStep{};
  text_->setEnabled(row < draft_.steps.size());
  text_->setPlainText(qs(step.text));
  for (const auto& [box, flag] : flags_) box->setChecked(step.*flag);
}

void LessonEditor::readStep() {
  if (showing_ || steps_->currentRow() < 0) return;
  LessonStep& step = draft_.steps.at(static_cast<std::size_t>(steps_->currentRow()));
  step.text = text_->toPlainText().toStdString();
  for (const auto& [box, flag] : flags_) step.*flag = box->isChecked();
  // The usual text would give the answer away.
  if (step.predicts && step.text == "{headline}")
    return text_->setPlainText("Where will the curves cross? Click your guess.");
  const QString filled = qs(narrate(step.text, {session_.workload(), session_.run(), session_.findings()}));
  const QString left = filled.section('{', 1, 1).section('}', 0, 0);
  warning_->setText(left.isEmpty() ? "" : "{" + left + "} is no placeholder, so it stays as it is.");
  steps_->currentItem()->setText(summaryOf(step));
  keep();
}

void LessonEditor::keep() const try { drafts_.write(draft_); } catch (const InputError& error) {
  warning_->setText(qs(fmt::format("This change is not kept: {}.", error.what())));
}

void LessonEditor::save() {
  const std::string text = toJson(draft_, session_.catalogue());
  // What is handed out must open.
  parseLesson(text, session_.catalogue());
  if (const auto file = askWhereToSave(this, "Save the lesson", "my", {"lesson"}))
    writeAtomically(*file, text);
}

}  // namespace breakeven::ui
