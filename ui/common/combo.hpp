#pragma once

#include <QComboBox>
#include <QStandardItemModel>
#include <QStylePainter>
#include <QWheelEvent>

namespace breakeven::ui {

/// Takes the room it is given, and lets the wheel scroll the panel instead of changing a setting.
class Combo final : public QComboBox {
 public:
  /// The data of an item that heads a group, and cannot be picked.
  static constexpr const char* kHeading = "(heading)";

  explicit Combo(const QString& name) {
    setAccessibleName(name);
    setFocusPolicy(Qt::StrongFocus);
    setSizeAdjustPolicy(AdjustToMinimumContentsLengthWithIcon);
    setMinimumContentsLength(5);
    setMaxVisibleItems(20);
  }

  /// Items as their text and their data. An open list stays open if they are the same as before.
  void offer(const QList<std::pair<QString, QString>>& items, const QString& current) {
    if (items != items_) {
      items_ = items;
      clear();
      for (const auto& [text, value] : items) {
        addItem(text, value);
        static_cast<QStandardItemModel*>(model())->item(count() - 1)->setEnabled(value != kHeading);
      }
    }
    setCurrentIndex(findData(current));
  }

  [[nodiscard]] std::string chosen() const { return currentData().toString().toStdString(); }

 protected:
  void wheelEvent(QWheelEvent* event) override { event->ignore(); }

  /// Qt would cut a long text off in the middle of a letter.
  void paintEvent(QPaintEvent* event) override {
    if (currentIndex() < 0) return QComboBox::paintEvent(event);
    QStylePainter painter{this};
    QStyleOptionComboBox option;
    initStyleOption(&option);
    const QRect field =
        style()->subControlRect(QStyle::CC_ComboBox, &option, QStyle::SC_ComboBoxEditField, this);
    option.currentText = fontMetrics().elidedText(option.currentText, Qt::ElideRight, field.width());
    painter.drawComplexControl(QStyle::CC_ComboBox, option);
    painter.drawControl(QStyle::CE_ComboBoxLabel, option);
  }

 private:
  QList<std::pair<QString, QString>> items_;
};

}  // namespace breakeven::ui
