#pragma once

#include <QApplication>
#include <memory>

namespace breakeven::ui {

/// The application, with its name, its style and, in a package, its own plugins and fonts.
std::unique_ptr<QApplication> startApplication(int& argc, char** argv);

/// Opens the file in the user's own program for it, without the package's fonts. Returns false if there is
/// none.
bool openInEditor(const QString& file);

}  // namespace breakeven::ui
