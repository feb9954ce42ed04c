#include "ui/panels/parameter_form.hpp"

#include <QFileDialog>
#include <QLineEdit>

#include "ui/common/text.hpp"

namespace breakeven::ui {

ParameterForm::ParameterForm(Session& session, bool folded)
    : session_{session}, folded_{folded}, layout_{new QFormLayout{this}} {
  layout_->setContentsMargins({});
  layout_->setVerticalSpacing(4);
  connect(&session, &Session::requestChanged, this, &ParameterForm::refresh);
  connect(&session, &Session::runChanged, this, [this] {
    if (source_ != session_.run().request.gpu) refresh();
  });
  refresh();
}

void ParameterForm::rebuild() {
  while (layout_->rowCount() > 0) layout_->removeRow(0);
  controls_.clear();
  workload_ = &session_.workload();
  for (const auto& parameter : workload_->parameters) {
    if (parameter.folded != folded_) continue;
    auto* control = new Combo{qs(parameter.label)};
    control->setToolTip(tooltip(qs(parameter.help)));
    connect(control, &Combo::activated, this, [this, control, &parameter] {
      if (parameter.kind != Parameter::Kind::File) return set(parameter, control->currentText(), true);
      const bool browses = control->currentIndex() == control->count() - 1;
      const QString file =
          browses ? QFileDialog::getOpenFileName(this, qs(parameter.help)) : qs(control->chosen());
      browses&& file.isEmpty() ? refresh() : set(parameter, file, false);
    });
    if (parameter.numeric()) {
      control->setEditable(true);
      control->setInsertPolicy(QComboBox::NoInsert);
      control->setCompleter(nullptr);
      connect(control->lineEdit(), &QLineEdit::editingFinished, this, [this, control, &parameter] {
        if (control->lineEdit()->isModified() && workload_ == &session_.workload())
          set(parameter, control->currentText(), false);
      });
    }
    auto* label = plainLabel("", qs(parameter.label));
    label->setFixedWidth(112);
    label->setToolTip(control->toolTip());
    layout_->addRow(label, control);
    controls_.emplace_back(&parameter, control);
  }
}

bool ParameterForm::isRecorded(const Parameter& parameter) const {
  const Request& answering = session_.run().request;
  return answering.usesRecording() &&
         (parameter.scope != Parameter::Scope::Threaded || answering.recordedCpu);
}

void ParameterForm::refresh() {
  if (workload_ != &session_.workload()) rebuild();
  source_ = session_.run().request.gpu;
  for (const auto& [parameter, control] : controls_) {
    auto values = isRecorded(*parameter) ? session_.recordings().values(session_.run().request, parameter->id)
                                         : parameter->offered;
    if (values.empty()) values = parameter->offered;
    const Value& current = session_.request().settings.at(parameter->id);
    if (std::ranges::find(values, current) == values.end()) values.push_back(current);
    QList<std::pair<QString, QString>> items;
    for (const auto& value : values)
      items.emplace_back(qs(parameter->text(value)), qs(parameter->text(value)));
    if (parameter->kind == Parameter::Kind::File) {
      items = {{"built in", ""}, {"Choose a file…", "?"}};
      if (const QString file = qs(parameter->text(current)); !file.isEmpty())
        items.insert(1, {QFileInfo{file}.fileName(), file});
    }
    control->offer(items, qs(parameter->text(current)));
    if (control->isEditable()) control->lineEdit()->setText(qs(parameter->text(current)));
    layout_->setRowVisible(control, parameter->id != session_.request().swept);
  }
}

void ParameterForm::set(const Parameter& parameter, const QString& text, bool snap) {
  session_.edit([&](Request& request) {
    request.settings[parameter.id] = parameter.parse(text.trimmed().toStdString());
    if (!snap || !isRecorded(parameter)) return;
    // The other controls follow to the nearest recording that has this value.
    Request recorded = request;
    recorded.gpu = source_;
    const Settings nearest = session_.recordings().nearest(recorded, parameter.id);
    if (nearest.at(parameter.id) == request.settings[parameter.id]) request.settings = nearest;
  });
}

}  // namespace breakeven::ui
