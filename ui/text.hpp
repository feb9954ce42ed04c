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

}  // namespace breakeven::ui
