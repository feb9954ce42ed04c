#pragma once

#include <QMainWindow>
#include <QSplitter>
#include <filesystem>

#include "ui/panels/stage.hpp"

namespace breakeven::ui {

class MainWindow final : public QMainWindow {
  Q_OBJECT

 public:
  /// It starts measuring at once: what it measured last time, or else the first crossover.
  MainWindow(Catalogue catalogue, Source& source, const Recordings& recordings);
  MainWindow(const MainWindow&) = delete;
  MainWindow& operator=(const MainWindow&) = delete;
  ~MainWindow() override;

  [[nodiscard]] Session& session() { return session_; }
  [[nodiscard]] Stage& stage() { return *stage_; }

  /// Shows a saved run, or says in the window why it cannot.
  void open(const QString& file);

 protected:
  bool event(QEvent* event) override;
  void closeEvent(QCloseEvent* event) override;

 private:
  void buildToolbar();
  void applyTheme();
  void setFullScreen(bool on);
  void write(const QString& title, const QString& suffix,
             const std::function<void(const std::filesystem::path&)>& writer);
  void reporting(const std::function<void()>& action);

  Theme theme_;
  Session session_;
  Stage* stage_ = nullptr;
  QSplitter* splitter_ = nullptr;
};

/// The request that a first start, or an export without a file, measures.
Request firstRequest(Catalogue catalogue);

}  // namespace breakeven::ui
