#include "ui/panels/range_editor.hpp"

#include <QGridLayout>

#include "ui/common/text.hpp"

namespace breakeven::ui {
namespace {

/// The slider reaches well past the usual range, but not to sizes that no machine holds. The fields reach
/// further.
std::int64_t reachOf(const WorkloadInfo& workload, const Request& request) {
  // Nothing says how much room a program of the user's takes.
  if (!workload.knowsWork) return 4 * request.sizes.last;
  const auto usual = workload.sizesFor(request.swept).last;
  const auto most = std::min(workload.parameter(request.swept).most, usual * 32);
  auto reach = usual;
  while (reach < most &&
         workload.work(with(workload.defaults(), request.swept, reach)).footprint < 8.0 * kGiB)
    reach *= 2;
  return std::max(std::min(reach, most), request.sizes.last);
}

}  // namespace

RangeEditor::RangeEditor(Session& session, const Theme& theme)
    : session_{session},
      swept_{new Combo{"Swept parameter"}},
      slider_{new LogSlider{theme, "Range of sizes"}},
      fields_{new QLineEdit, new QLineEdit} {
  auto* layout = new QGridLayout{this};
  layout->setContentsMargins({});
  layout->setVerticalSpacing(3);
  layout->addWidget(swept_, 0, 0, 1, 3);
  layout->addWidget(slider_, 1, 0, 1, 3);
  layout->addWidget(fields_[0], 2, 0);
  layout->addWidget(plainLabel("muted", "to"), 2, 1);
  layout->addWidget(fields_[1], 2, 2);
  slider_->setToolTip(
      "Drag either handle. By keyboard, left and right move a handle, and up or down picks the other.");

  for (std::size_t end = 0; end < 2; ++end) {
    QLineEdit* field = fields_.at(end);
    field->setAccessibleName(end == 0 ? "Smallest size" : "Largest size");
    field->setToolTip("Such as 4096, 64k, 2^20 or 1e8");
    connect(field, &QLineEdit::editingFinished, this, [this, field] {
      if (!field->isModified()) return;
      session_.edit([&](Request& request) {
        request.sizes = parseSizes((fields_[0]->text() + ".." + fields_[1]->text()).toStdString());
      });
    });
  }
  connect(swept_, &Combo::activated, this, [this] {
    session_.edit([&](Request& request) {
      request.swept = swept_->chosen();
      request.sizes = session_.workload().sizesFor(request.swept);
    });
  });
  connect(slider_, &LogSlider::moved, this,
          [this](std::size_t handle, double size) { preview(handle, roundSize(size)); });
  connect(slider_, &LogSlider::held, this, [this](bool down) {
    if (!down) commit();
  });
  connect(slider_, &LogSlider::stepped, this, [this](std::size_t handle, double size) {
    preview(handle, stepSize(ends_.at(handle), size));
    commit();
  });
  connect(&session, &Session::requestChanged, this, &RangeEditor::refresh);
  refresh();
}

void RangeEditor::refresh() {
  const Request& request = session_.request();
  if (!request.abilities().measuresAgain) return;
  QList<std::pair<QString, QString>> items;
  for (const auto& parameter : session_.workload().parameters) {
    if (parameter.numeric()) items.emplace_back(qs(parameter.label), qs(parameter.id));
  }
  swept_->offer(items, qs(request.swept));
  swept_->setVisible(session_.workload().knowsWork);
  slider_->setAxis(
      {1, static_cast<double>(std::max<std::int64_t>(2, reachOf(session_.workload(), request)))});
  ends_ = {request.sizes.first, request.sizes.last};
  preview(0, ends_[0]);
}

void RangeEditor::preview(std::size_t handle, std::int64_t size) {
  const Parameter& swept = session_.workload().parameter(session_.request().swept);
  ends_.at(handle) = handle == 0 ? std::min(size, ends_[1]) : std::clamp(size, ends_[0], swept.most);
  slider_->setValues({static_cast<double>(ends_[0]), static_cast<double>(ends_[1])});
  for (std::size_t end = 0; end < 2; ++end) fields_.at(end)->setText(qs(swept.text(ends_.at(end))));
}

void RangeEditor::commit() {
  const Sizes sizes{ends_[0], ends_[1]};
  if (sizes != session_.request().sizes) session_.edit([&](Request& request) { request.sizes = sizes; });
}

}  // namespace breakeven::ui
