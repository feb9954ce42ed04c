#pragma once

#include <QFileDialog>
#include <filesystem>
#include <optional>

namespace breakeven::ui {

/// Asks where to write. `types` are suffixes, the usual one first. It asks before a file is replaced.
inline std::optional<std::filesystem::path> askWhereToSave(QWidget* parent, const QString& title,
                                                           const QString& name, const QStringList& types) {
  QFileDialog dialog{parent, title};
  QStringList filters;
  for (const QString& type : types) filters << QString{"%1 (*.%2)"}.arg(type.toUpper(), type);
  dialog.setNameFilters(filters);
  dialog.setAcceptMode(QFileDialog::AcceptSave);
  // The dialog adds the suffix itself, so that it asks about the file that is really written.
  dialog.setDefaultSuffix(types.front());
  QObject::connect(&dialog, &QFileDialog::filterSelected, &dialog, [&](const QString& filter) {
    dialog.setDefaultSuffix(types.value(filters.indexOf(filter)));
  });
  dialog.selectFile(name + "." + types.front());
  if (dialog.exec() != QDialog::Accepted) return std::nullopt;
  return QFileInfo{dialog.selectedFiles().front()}.filesystemFilePath();
}

}  // namespace breakeven::ui
