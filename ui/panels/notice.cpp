#include "ui/panels/notice.hpp"

#include <QHBoxLayout>

#include "ui/text.hpp"

namespace breakeven::ui {

Notice::Notice(bool problem) : text_{plainLabel()}, button_{new QPushButton} {
  setObjectName("notice");
  setProperty("problem", problem);
  setAccessibleName(problem ? "Problem" : "Notice");
  text_->setStyleSheet("font-size: 13px");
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
  text_->setText(text);
  button_->setText(actionText);
  button_->setVisible(!actionText.isEmpty());
  action_ = std::move(action);
  setVisible(!text.isEmpty());
}

}  // namespace breakeven::ui
