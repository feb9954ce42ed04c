#include "ui/panels/path_list.hpp"

#include <QEvent>
#include <QPainter>
#include <QToolButton>

#include "core/narration/names.hpp"
#include "ui/common/text.hpp"

namespace breakeven::ui {

PathList::PathList(Session& session, const Theme& theme)
    : session_{session}, theme_{theme}, layout_{new QVBoxLayout{this}}, menu_{new QMenu{this}} {
  layout_->setContentsMargins({});
  layout_->setSpacing(4);
  auto* adder = new QToolButton;
  adder->setText("Add a curve ▾");
  adder->setAccessibleName("Add a curve");
  adder->setPopupMode(QToolButton::InstantPopup);
  adder->setMenu(menu_);
  layout_->addWidget(adder);
  connect(menu_, &QMenu::aboutToShow, this, &PathList::fillMenu);
  connect(&session, &Session::requestChanged, this, &PathList::refresh);
  connect(&session, &Session::runChanged, this, &PathList::rename);
  refresh();
}

void PathList::changeEvent(QEvent* event) {
  if (event->type() == QEvent::PaletteChange) refresh();
}

void PathList::resizeEvent(QResizeEvent* /*event*/) { rename(); }

void PathList::refresh() {
  const WorkloadInfo& workload = session_.workload();
  if (!workload.knowsWork) return;
  if (std::exchange(workload_, workload.id) != workload.id) paths_.clear();
  if (!session_.request().kernel) std::erase_if(paths_, isOwn);
  for (const auto& path : session_.request().paths) {
    if (std::ranges::find(paths_, path) == paths_.end()) paths_.push_back(path);
  }
  while (boxes_.size() < paths_.size()) {
    auto* box = boxes_.emplace_back(new QCheckBox);
    box->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    layout_->insertWidget(layout_->count() - 1, box);
    connect(box, &QCheckBox::clicked, this,
            [this, index = boxes_.size() - 1](bool on) { toggle(Path{paths_.at(index)}, on); });
  }
  for (std::size_t i = 0; i < boxes_.size(); ++i) boxes_[i]->setVisible(i < paths_.size());
  for (std::size_t i = 0; i < paths_.size(); ++i) {
    QPixmap icon{48, 48};
    icon.fill(Qt::transparent);
    QPainter painter{&icon};
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(theme_.colour(workload, paths_[i]));
    paintMarker(painter, workload, paths_[i], {24, 24}, 13);
    boxes_[i]->setIcon(icon);
    const std::string covers = fmt::format("{} times {}.", id(paths_[i]), coverage(paths_[i].route));
    boxes_[i]->setToolTip(tooltip(qs(inWordsOf(session_.run(), covers))));
    boxes_[i]->setChecked(session_.request().has(paths_[i]));
  }
  rename();
}

void PathList::rename() {
  if (workload_ != session_.workload().id) return;
  const Names names{session_.workload(), session_.run()};
  for (std::size_t i = 0; i < paths_.size(); ++i) {
    const QString label = qs(names.label(paths_[i]));
    QCheckBox& box = *boxes_[i];
    const int besideText = box.sizeHint().width() - box.fontMetrics().horizontalAdvance(box.text());
    box.setText(box.fontMetrics().elidedText(label, Qt::ElideMiddle, width() - besideText));
    box.setAccessibleName(label);
  }
}

void PathList::offer(QMenu* menu, const QString& text, const Path& path) {
  QAction* action = menu->addAction(text);
  action->setObjectName(qs(id(path)));
  action->setCheckable(true);
  action->setChecked(session_.request().has(path));
  connect(action, &QAction::triggered, this, [this, path](bool on) { toggle(path, on); });
}

/// The CPU's paths, and then each GPU kernel with the ways of moving its data.
void PathList::fillMenu() {
  const WorkloadInfo& workload = session_.workload();
  const auto say = [&](std::string_view text) { return qs(inWordsOf(session_.run(), std::string{text})); };
  menu_->clear();
  qDeleteAll(menu_->findChildren<QMenu*>(Qt::FindDirectChildrenOnly));
  for (const Path& path : workload.paths()) {
    if (!onGpu(path.route)) offer(menu_, say(workload.label(path)), path);
  }
  menu_->addSeparator();
  std::vector<Variant> kernels = workload.variants;
  kernels.insert(kernels.begin(), {"", workload.bestKernel, workload.routes});
  if (session_.request().kernel)
    kernels.push_back({std::string{kOwnVariant}, "your kernel", workload.routes});
  for (const Variant& kernel : kernels) {
    if (std::ranges::none_of(kernel.routes, onGpu)) continue;
    QMenu* ways = menu_->addMenu(say("GPU: " + kernel.label));
    for (const Route route : kernel.routes) {
      if (onGpu(route)) offer(ways, say(label(route)), {route, kernel.id});
    }
  }
}

void PathList::toggle(const Path& path, bool on) {
  session_.edit([&](Request& request) {
    if (on) return request.include(path);
    std::erase(request.paths, path);
  });
}

}  // namespace breakeven::ui
