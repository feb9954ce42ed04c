#include "ui/panels/course_panel.hpp"

#include <QAction>
#include <QGridLayout>
#include <QPushButton>
#include <QScreen>
#include <QScrollArea>
#include <QScrollBar>
#include <QShortcut>

#include "core/lessons/course.hpp"
#include "ui/common/text.hpp"

namespace breakeven::ui {
namespace {

QPushButton* makeLessonButton(const Course::Unit& unit, Catalogue catalogue, LessonPlayer& player,
                              QWidget* window) {
  const Lesson lesson = findLesson(unit.id, catalogue);
  auto* button = new QPushButton{qs(lesson.title)};
  button->setObjectName("lesson-" + qs(unit.id));
  button->setProperty("role", "link");
  const auto start = [&player, lesson] { player.start(lesson); };
  QObject::connect(button, &QPushButton::clicked, &player, start);
  if (unit.key == 0) return button;
  const QKeySequence keys{QString{"Alt+%1"}.arg(unit.key)};
  button->setToolTip(keys.toString(QKeySequence::NativeText));
  QObject::connect(new QShortcut{keys, window}, &QShortcut::activated, &player, start);
  return button;
}

}  // namespace

QPushButton* makeDemoButton(Session& session, LessonPlayer& player, const std::string& id) {
  const FoundDemo found = findDemo(id, session.catalogue());
  auto* button = new QPushButton{qs(found.demo.title)};
  button->setObjectName(qs(id));
  button->setProperty("role", "chip");
  button->setCheckable(true);
  button->setToolTip(tooltip(qs(found.demo.help)));
  QObject::connect(button, &QPushButton::clicked, &session, [&session, &player, found] {
    if (player.playing()) player.stop();
    session.begin(found.workload, found.demo);
    session.look([](Viewpoint& view) { view = {.io = view.io}; });
  });
  const auto refresh = [&session, button, wanted = found.workload.request(found.demo)] {
    const Request& shown = session.request();
    button->setChecked(shown.workload == wanted.workload && shown.swept == wanted.swept &&
                       shown.settings == wanted.settings && shown.sizes == wanted.sizes);
  };
  QObject::connect(&session, &Session::requestChanged, button, refresh);
  refresh();
  return button;
}

QScrollArea* makeCoursePanel(Session& session, LessonPlayer& player, const QList<QAction*>& further,
                             QWidget* window) {
  auto* panel = new QScrollArea{window};
  panel->setWindowFlags(Qt::Popup);
  panel->setObjectName("course");
  panel->setAccessibleName("The course");
  panel->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  panel->setWidgetResizable(true);
  QObject::connect(new QShortcut{QKeySequence::Cancel, panel}, &QShortcut::activated, panel, &QWidget::hide);
  auto* content = new QWidget;
  content->setObjectName("course-content");
  auto* grid = new QGridLayout{content};
  grid->setVerticalSpacing(1);
  grid->setHorizontalSpacing(14);
  for (int column = 0; const char* heading : {"WEEK", "TOPIC", "LESSON", "JUST THE CHART"})
    grid->addWidget(oneLine("section", heading), 0, column++);

  int row = 1;
  for (int week = 0; const Course::Unit& unit : course().units) {
    if (std::exchange(week, unit.week) != unit.week)
      grid->addWidget(oneLine("muted", QString::number(week)), row, 0, Qt::AlignRight);
    grid->addWidget(oneLine("muted", qs(unit.topic)), row, 1);
    grid->addWidget(makeLessonButton(unit, session.catalogue(), player, window), row, 2);
    auto* demos = new QHBoxLayout;
    grid->addLayout(demos, row++, 3);
    demos->setSpacing(4);
    for (const std::string& id : unit.demos) demos->addWidget(makeDemoButton(session, player, id));
    demos->addStretch();
  }

  auto* actions = new QHBoxLayout;
  grid->addLayout(actions, row, 2, 1, 2);
  actions->setSpacing(4);
  actions->setContentsMargins(0, 8, 0, 0);
  for (QAction* action : further) {
    auto* button = new QPushButton{action->text()};
    button->setProperty("role", "chip");
    actions->addWidget(button);
    QObject::connect(button, &QPushButton::clicked, action, &QAction::trigger, Qt::QueuedConnection);
  }
  actions->addStretch();
  panel->setWidget(content);
  for (auto* button : panel->findChildren<QPushButton*>())
    QObject::connect(button, &QPushButton::clicked, panel, &QWidget::hide);
  return panel;
}

void popUp(QScrollArea& panel, const QWidget& opener) {
  const QPoint corner = opener.mapToGlobal(opener.rect().bottomLeft());
  const int room = opener.screen()->availableGeometry().bottom() - corner.y();
  const QSize whole = panel.widget()->sizeHint().grownBy(panel.contentsMargins());
  const int bar = whole.height() > room ? panel.verticalScrollBar()->sizeHint().width() : 0;
  panel.setGeometry({corner, QSize{whole.width() + bar, std::min(whole.height(), room)}});
  panel.show();
  panel.findChild<QPushButton*>()->setFocus();
}

}  // namespace breakeven::ui
