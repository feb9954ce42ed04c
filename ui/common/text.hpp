#pragma once

#include <QLabel>
#include <string_view>

namespace breakeven::ui {

inline QString qs(std::string_view text) { return QString::fromUtf8(text); }

/// A wrapping label whose text stays text, wherever it came from. `role` picks its style.
inline QLabel* plainLabel(const char* role = "", const QString& text = {}) {
  auto* label = new QLabel{text};
  label->setTextFormat(Qt::PlainText);
  label->setWordWrap(true);
  label->setProperty("role", role);
  return label;
}

/// Tooltips are parsed as HTML, so their text is escaped.
inline QString tooltip(const QString& text) {
  return "<qt>" + text.toHtmlEscaped().replace('\n', "<br>") + "</qt>";
}

inline QLabel* oneLine(const char* role, const QString& text = {}) {
  QLabel* label = plainLabel(role, text);
  label->setWordWrap(false);
  return label;
}

/// The label only grows, until its minimum height is reset, so that the chart does not jump with every point.
inline void setSteadily(QLabel* label, const QString& text) {
  if (text == label->text()) return;
  if (label->isVisible())
    label->setMinimumHeight(std::max(label->minimumHeight(), label->heightForWidth(label->width())));
  label->setText(text);
}

}  // namespace breakeven::ui
