#include "ui/panels/notice.hpp"

#include <QHBoxLayout>

#include "ui/common/text.hpp"

namespace breakeven::ui {

Notice::Notice(bool problem) : text_{plainLabel("notice")}, button_{new QPushButton} {
  setObjectName("notice");
  setProperty("problem", problem);
  setAccessibleName(problem ? "Problem" : "Notice");
  text_->setMinimumWidth(100);
  text_->setTextInteractionFlags(Qt::TextSelectableByMouse);
  button_->setProperty("role", "chip");
  auto* layout = new QHBoxLayout{this};
  layout->setContentsMargins(10, 4, 6, 4);
  layout->addWidget(text_, 1);
  layout->addWidget(button_);
  // The action may well replace itself.
  connect(button_, &QPushButton::clicked, this, [this] { std::function{action_}(); });
  hide();
}

void Notice::say(const QString& text, const QString& actionText, std::function<void()> action) {
  // A compiler's message points at a column, so it needs letters of one width.
  const bool code = text.contains('\n');
  if (code != text_->text().contains('\n'))
    text_->setStyleSheet(code ? "font: 12px 'Ubuntu Mono', 'DejaVu Sans Mono', monospace" : "");
  text_->setText(text.section('\n', 0, 8));
  button_->setText(actionText);
  button_->setVisible(!actionText.isEmpty());
  action_ = std::move(action);
  setVisible(!text.isEmpty());
}

}  // namespace breakeven::ui
