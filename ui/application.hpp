#pragma once

#include <QApplication>
#include <memory>

namespace breakeven::ui {

/// The application, with its name, its style and, in a package, its own plugins and fonts.
std::unique_ptr<QApplication> startApplication(int& argc, char** argv);

}  // namespace breakeven::ui
