#pragma once

#include <QFrame>
#include <QPushButton>

class QLabel;

namespace breakeven::ui {

/// A message within the window, with at most one thing to do about it. It hides when it has no text.
class Notice final : public QFrame {
  Q_OBJECT

 public:
  explicit Notice(bool problem);

  void say(const QString& text, const QString& actionText = {}, std::function<void()> action = {});

 private:
  QLabel* text_;
  QPushButton* button_;
  std::function<void()> action_;
};

}  // namespace breakeven::ui
