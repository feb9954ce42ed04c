#include "ui/shell/toolbar.hpp"

#include <QActionGroup>
#include <QApplication>
#include <QClipboard>
#include <QMenu>
#include <QPushButton>
#include <QScrollArea>
#include <QSettings>
#include <QToolBar>
#include <QToolButton>

#include "core/formats/kernel_file.hpp"
#include "core/lessons/course.hpp"
#include "core/system/file_io.hpp"
#include "ui/common/application.hpp"
#include "ui/common/text.hpp"
#include "ui/dialogs/commands_dialog.hpp"
#include "ui/dialogs/lesson_editor.hpp"
#include "ui/dialogs/save_dialog.hpp"
#include "ui/panels/course_panel.hpp"
#include "ui/shell/source_picker.hpp"

namespace breakeven::ui {
namespace {

class Builder {
 public:
  explicit Builder(const Workspace& workspace)
      : on_{workspace}, bar_{workspace.window.addToolBar("Actions")} {}

  QToolBar* build() {
    bar_->setMovable(false);
    addLessons();
    bar_->addSeparator();
    addMeasuring();
    addFiles();
    addKernel();
    add(bar_, "Present", Qt::Key_F5, on_.togglePresenting)->setShortcuts({Qt::Key_F5, Qt::Key_F11});
    bar_->addWidget(makeSourcePicker(on_.session));
    for (auto* button : bar_->findChildren<QToolButton*>()) button->setFocusPolicy(Qt::TabFocus);
    return bar_;
  }

 private:
  QAction* add(QWidget* to, const QString& text, const QKeySequence& keys,
               const std::function<void()>& slot) const {
    QAction* action = to->addAction(text, keys, &on_.window, slot);
    action->setToolTip(text + "  (" + keys.toString(QKeySequence::NativeText) + ")");
    on_.window.addAction(action);
    return action;
  }

  QToolButton* addOpener(const QString& title) {
    auto* button = new QToolButton;
    button->setText(title + " ▾");
    button->setAccessibleName(title);
    bar_->addWidget(button);
    return button;
  }

  QMenu* addMenu(const QString& title) {
    QToolButton* button = addOpener(title);
    button->setPopupMode(QToolButton::InstantPopup);
    button->setMenu(new QMenu{button});
    return button->menu();
  }

  void addLessons() {
    QAction* open = add(&on_.window, "Open a lesson…", {}, [&files = on_.files] { files.askToOpen(false); });
    QAction* write = add(&on_.window, "Write your own…", Qt::CTRL | Qt::Key_L,
                         [on = on_, editor = std::make_shared<LessonEditor*>()] {
                           if (*editor == nullptr)
                             *editor = new LessonEditor{on.session, on.player, &on.window};
                           (*editor)->show();
                           (*editor)->raise();
                         });
    QScrollArea* panel = makeCoursePanel(on_.session, on_.player, {open, write}, &on_.window);
    QToolButton* button = addOpener("Lessons");
    QObject::connect(button, &QToolButton::clicked, panel, [button, panel] { popUp(*panel, *button); });
    for (const std::string& id : course().atHand)
      bar_->addWidget(makeDemoButton(on_.session, on_.player, id));
  }

  void addMeasuring() {
    Session& session = on_.session;
    QMenu* menu = addMenu("Run");
    QAction* pause =
        add(menu, "Pause", Qt::CTRL | Qt::Key_P, [&session] { session.setPaused(!session.paused()); });
    QObject::connect(&session, &Session::runChanged, pause, [&session, pause] {
      pause->setText(session.paused() ? "Resume" : "Pause");
      pause->setEnabled(!session.showsFile());
    });
    add(menu, "Measure again", Qt::CTRL | Qt::Key_R, [&session] { session.remeasure(); });
    menu->addSeparator();
    add(menu, "Pin this run, as a “before”", Qt::CTRL | Qt::Key_K, [&session] {
      QStringList changes;
      for (const auto& [name, value] : session.request().settings) {
        const Parameter& parameter = session.workload().parameter(name);
        if (value != parameter.initial && parameter.kind != Parameter::Kind::File)
          changes << qs(name + "=" + parameter.text(value));
      }
      if (session.run().request.borrowsGpu()) changes << qs(session.run().request.gpu);
      session.pin({session.showsFile() ? session.fileName()
                   : changes.isEmpty() ? "before"
                                       : changes.join(", "),
                   session.workload(), session.run()});
    });
    add(menu, "Overlay files…", Qt::CTRL | Qt::SHIFT | Qt::Key_O,
        [&files = on_.files] { files.askToOpen(true); });
    add(menu, "Clear the pins", Qt::CTRL | Qt::SHIFT | Qt::Key_K, [&session] { session.clearPins(); });
  }

  void addFiles() {
    Files& files = on_.files;
    QMenu* menu = addMenu("File");
    add(menu, "Open runs or your own timings…", QKeySequence::Open, [&files] { files.askToOpen(false); });
    add(menu, "Paste a table of timings", QKeySequence::Paste,
        [&files] { files.paste(QApplication::clipboard()->text()); });
    add(menu, "Change how the timings are read…", Qt::CTRL | Qt::Key_I, [&files] { files.reread(); });
    add(menu, "Save the run…", QKeySequence::Save, [&files] { files.save(); });
    addThemes(menu->addMenu("Theme"));
    add(menu, "Quit", Qt::CTRL | Qt::Key_Q, [&window = on_.window] { window.close(); });
    menu = addMenu("Export");
    add(menu, "This view as PNG, SVG or PDF…", Qt::CTRL | Qt::Key_E, [&files] { files.exportView(); });
    add(menu, "This view to the clipboard", Qt::CTRL | Qt::SHIFT | Qt::Key_C, [&files] { files.copyView(); });
    add(menu, "Its caption to the clipboard", {}, [&files] { files.copyCaption(); });
    add(menu, "The points as CSV…", Qt::CTRL | Qt::SHIFT | Qt::Key_E, [&files] { files.exportCsv(); });
    add(menu, "A report as PDF…", Qt::CTRL | Qt::SHIFT | Qt::Key_R, [&files] { files.exportReport(); });
    add(menu, "Your answers in this lesson, to hand in…", Qt::CTRL | Qt::SHIFT | Qt::Key_A,
        [&files] { files.exportHandIn(); });
  }

  void addKernel() {
    QMenu* menu = addMenu("Your code");
    add(menu, "Time your own program…", Qt::CTRL | Qt::Key_T,
        [on = on_] { askForCommands(on.session, &on.window); });
    menu->addSeparator();
    QMenu* starters = menu->addMenu("New kernel");
    for (const auto& workload : on_.session.catalogue()) {
      if (!workload.takesOwnKernel) continue;
      add(starters, qs(workload.title) + "…", {},
          [on = on_, &workload] { on.session.reporting([&] { startOwnKernel(on, workload); }); });
    }
    add(menu, "Open your kernel for this workload…", Qt::CTRL | Qt::Key_U, [on = on_] {
      const QString file = QFileDialog::getOpenFileName(&on.window, "Open your kernel", {},
                                                        "CUDA kernels (*.cu);;All files (*)");
      if (!file.isEmpty()) on.kernel.pick(file);
    });
    menu->addSeparator();
    KernelWatcher& kernel = on_.kernel;
    QAction* debug =
        add(menu, "Compile with debug flags", {}, [&kernel] { kernel.setDebug(!kernel.debug()); });
    debug->setCheckable(true);

    QAction* drop = add(menu, "Stop using your kernel", {}, [&kernel] { kernel.drop(); });
    QObject::connect(menu, &QMenu::aboutToShow, drop,
                     [&kernel, drop] { drop->setEnabled(!kernel.file().isEmpty()); });
  }

  void addThemes(QMenu* menu) {
    auto* themes = new QActionGroup{menu};
    for (const char* name : {"System", "Light", "Dark"}) {
      QAction* action = themes->addAction(add(menu, name, {}, [apply = on_.applyTheme, name] {
        QSettings{}.setValue("theme", name);
        apply();
      }));

      action->setCheckable(true);
      action->setChecked(QSettings{}.value("theme", "System") == name);
    }
  }

  Workspace on_;
  QToolBar* bar_;
};

}  // namespace

void startOwnKernel(const Workspace& on, const WorkloadInfo& workload,
                    const std::optional<std::string>& variant) {
  const std::string stem =
      variant.value_or("").empty() ? workload.id : workload.id + "-" + variant.value_or("");
  const auto file = askWhereToSave(&on.window, "Where to keep your kernel", "my-" + qs(stem), {"cu"});
  if (!file) return;
  writeAtomically(*file, starterKernel(workload, variant));
  if (on.session.request().workload != workload.id) on.session.begin(workload.request());
  const QString name = QFileInfo{*file}.absoluteFilePath();
  on.kernel.pick(name);
  on.session.look([](Viewpoint& view) { view = {.kind = ChartKind::Code, .io = view.io}; });
  if (!openInEditor(name))
    throw InputError{fmt::format("no editor is set for .cu files; open {} in yours", file->string())};
}

QToolBar* addToolbar(const Workspace& workspace) { return Builder{workspace}.build(); }

}  // namespace breakeven::ui
