#include "ui/main_window.hpp"

#include <QActionGroup>
#include <QApplication>
#include <QFileDialog>
#include <QMenu>
#include <QSettings>
#include <QShortcut>
#include <QStyleHints>
#include <QToolBar>
#include <QToolButton>
#include <QVBoxLayout>

#include "core/files/file_io.hpp"
#include "core/files/run_file.hpp"
#include "core/files/tables.hpp"
#include "ui/charts/export.hpp"
#include "ui/panels/controls.hpp"
#include "ui/panels/details.hpp"
#include "ui/panels/strips.hpp"
#include "ui/text.hpp"

namespace breakeven::ui {
namespace {

Request rememberedRequest(Catalogue catalogue, const Recordings& recordings) {
  try {
    Request request = parseRun(QSettings{}.value("request").toString().toStdString(), catalogue).request;
    if (std::ranges::count(recordings.ids(), request.gpu) == 0) request.gpu = kGpuAuto;
    return request;
  } catch (const InputError&) {
    return firstRequest(catalogue);
  }
}

QMenu* addMenu(QToolBar* toolbar, const QString& title) {
  auto* button = new QToolButton;
  button->setText(title + " ▾");
  button->setAccessibleName(title);
  button->setPopupMode(QToolButton::InstantPopup);
  button->setMenu(new QMenu{button});
  toolbar->addWidget(button);
  return button->menu();
}

}  // namespace

Request firstRequest(Catalogue catalogue) {
  for (const auto& workload : catalogue) {
    const auto demo = std::ranges::find(workload.demos, "crossover", &Demo::id);
    if (demo != workload.demos.end()) return workload.request(*demo);
  }
  return catalogue.front().request();
}

MainWindow::MainWindow(Catalogue catalogue, Source& source, const Recordings& recordings)
    : session_{catalogue, source, recordings, rememberedRequest(catalogue, recordings)} {
  applyTheme();
  connect(QGuiApplication::styleHints(), &QStyleHints::colorSchemeChanged, this, &MainWindow::applyTheme);
  setWindowTitle("Breakeven");
  setContextMenuPolicy(Qt::NoContextMenu);

  stage_ = new Stage{session_, theme_};
  splitter_ = new QSplitter;
  splitter_->addWidget(new Controls{session_, theme_});
  splitter_->addWidget(stage_);
  splitter_->addWidget(new Details{session_, theme_, stage_->view()});
  splitter_->setStretchFactor(1, 1);
  splitter_->setCollapsible(1, false);
  splitter_->setSizes({262, 900, 270});
  setCentralWidget(new QWidget);
  auto* layout = new QVBoxLayout{centralWidget()};
  layout->setContentsMargins({});
  layout->setSpacing(4);
  layout->addWidget(makeDemoStrip(session_));
  layout->addWidget(splitter_, 1);
  layout->addWidget(makeProgressStrip(session_));
  buildToolbar();

  const QSettings settings;
  resize(QSize{1600, 900}.boundedTo(screen()->availableSize() - QSize{8, 32}));
  restoreGeometry(settings.value("geometry").toByteArray());
  splitter_->restoreState(settings.value("splitter").toByteArray());
  for (const auto kind : allOf<ChartKind>()) {
    if (settings.value("chart") == qs(id(kind))) stage_->showChart(kind);
  }
  stage_->findChild<LogSlider*>()->setFocus();
}

// The panels refer to the session and the theme, so they go first.
MainWindow::~MainWindow() { qDeleteAll(findChildren<QWidget*>(Qt::FindDirectChildrenOnly)); }

void MainWindow::buildToolbar() {
  QToolBar* toolbar = addToolBar("Actions");
  toolbar->setMovable(false);
  const auto add = [this](QWidget* to, const QString& text, const QKeySequence& keys,
                          const std::function<void()>& slot) {
    QAction* action = to->addAction(text, keys, this, slot);
    action->setToolTip(text + "  (" + keys.toString(QKeySequence::NativeText) + ")");
    addAction(action);
    return action;
  };

  QAction* pause =
      add(toolbar, "Pause", Qt::CTRL | Qt::Key_P, [this] { session_.setPaused(!session_.paused()); });
  connect(&session_, &Session::runChanged, pause, [this, pause] {
    pause->setText(session_.paused() ? "Resume" : "Pause");
    pause->setEnabled(session_.fileName().isEmpty());
  });
  add(toolbar, "Measure again", Qt::CTRL | Qt::Key_R, [this] { session_.remeasure(); });
  toolbar->addSeparator();
  add(toolbar, "Open…", QKeySequence::Open, [this] {
    const QString file =
        QFileDialog::getOpenFileName(this, "Open a run", {}, "Breakeven runs (*.breakeven);;All files (*)");
    if (!file.isEmpty()) open(file);
  });
  add(toolbar, "Save…", QKeySequence::Save, [this] {
    write("Save the run", "breakeven", [this](const auto& file) { saveRun(session_.run(), file); });
  });
  QMenu* menu = addMenu(toolbar, "Export");
  add(menu, "Chart as PNG…", Qt::CTRL | Qt::Key_E, [this] {
    write("Export the chart", "png", [this](const auto& file) {
      savePng(renderFigure(session_.workload(), session_.run(), stage_->view().options(), kDefaultExportSize),
              file);
    });
  });
  add(menu, "Points as CSV…", Qt::CTRL | Qt::SHIFT | Qt::Key_E, [this] {
    write("Export the points", "csv",
          [this](const auto& file) { writeAtomically(file, toCsv(session_.run())); });
  });
  toolbar->addSeparator();
  add(toolbar, "Full screen", Qt::Key_F11, [this] { setFullScreen(!isFullScreen()); });
  new QShortcut{Qt::Key_Escape, this, [this] { setFullScreen(false); }};
  new QShortcut{Qt::CTRL | Qt::Key_Q, this, [this] { close(); }};

  menu = addMenu(toolbar, "Theme");
  auto* themes = new QActionGroup{menu};
  for (const char* name : {"System", "Light", "Dark"}) {
    QAction* action = themes->addAction(menu->addAction(name, this, [this, name] {
      QSettings{}.setValue("theme", name);
      applyTheme();
    }));
    action->setCheckable(true);
    action->setChecked(QSettings{}.value("theme", "System") == name);
  }
  toolbar->addWidget(makeSourcePicker(session_));
  for (auto* button : toolbar->findChildren<QToolButton*>()) button->setFocusPolicy(Qt::TabFocus);
}

void MainWindow::applyTheme() {
  const QString wanted = QSettings{}.value("theme").toString();
  theme_ = Theme::of(wanted == "Dark" || (wanted != "Light" && QGuiApplication::styleHints()->colorScheme() ==
                                                                   Qt::ColorScheme::Dark));
  theme_.install();
}

void MainWindow::setFullScreen(bool on) { setWindowState(windowState().setFlag(Qt::WindowFullScreen, on)); }

void MainWindow::reporting(const std::function<void()>& action) {
  try {
    action();
  } catch (const InputError& error) {
    Q_EMIT session_.problem(qs(error.what()));
  }
}

void MainWindow::open(const QString& file) {
  reporting([&] {
    session_.show(openRun(QFileInfo{file}.filesystemFilePath(), session_.catalogue()),
                  QFileInfo{file}.fileName());
  });
}

void MainWindow::write(const QString& title, const QString& suffix,
                       const std::function<void(const std::filesystem::path&)>& writer) {
  // The dialog adds the suffix itself, so that it asks before replacing the file that is really written.
  QFileDialog dialog{this, title, {}, "*." + suffix};
  dialog.setAcceptMode(QFileDialog::AcceptSave);
  dialog.setDefaultSuffix(suffix);
  dialog.selectFile(qs(session_.request().workload) + "." + suffix);
  if (dialog.exec() == QDialog::Accepted)
    reporting([&] { writer(QFileInfo{dialog.selectedFiles().front()}.filesystemFilePath()); });
}

bool MainWindow::event(QEvent* event) {
  if (event->type() != QEvent::UpdateRequest) return QMainWindow::event(event);
  session_.setPainting(true);
  const bool handled = QMainWindow::event(event);
  session_.setPainting(false);
  return handled;
}

void MainWindow::closeEvent(QCloseEvent* event) {
  session_.setPaused(true);
  QSettings settings;
  settings.setValue("geometry", saveGeometry());
  settings.setValue("splitter", splitter_->saveState());
  settings.setValue("chart", qs(id(stage_->view().options().kind)));
  if (session_.fileName().isEmpty())
    settings.setValue("request", qs(toJson({.request = session_.request()})));
  QMainWindow::closeEvent(event);
}

}  // namespace breakeven::ui
