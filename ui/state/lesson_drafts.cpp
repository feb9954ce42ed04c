#include "ui/state/lesson_drafts.hpp"

#include <QDir>
#include <QSettings>
#include <QStandardPaths>

#include "ui/common/text.hpp"

namespace breakeven::ui {
namespace {

constexpr int kMostDrafts = 32;

QString draftKey(int draft) {
  return draft == 0 ? "lesson-draft" : QString{"lesson-draft-%1"}.arg(draft + 1);
}

}  // namespace

LessonDrafts::LessonDrafts(Catalogue catalogue) : catalogue_{catalogue} {
  int draft = 0;
  while (draft < kMostDrafts && !take(draft)) ++draft;
}

bool LessonDrafts::take(int draft) {
  const QDir folder{QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation)};
  folder.mkpath(".");
  auto lock = std::make_unique<QLockFile>(folder.filePath(draftKey(draft) + ".lock"));
  // Only its owner's death frees it, however long it has been held.
  lock->setStaleLockTime(0);
  if (!lock->tryLock()) return false;
  lock_ = std::move(lock);
  held_ = draft;
  return true;
}

Lesson LessonDrafts::read(int draft) const try {
  return parseLesson(QSettings{}.value(draftKey(draft)).toString().toStdString(), catalogue_);
} catch (const InputError&) {
  return {.title = "My lesson"};
}

void LessonDrafts::write(const Lesson& lesson) const {
  const std::string text = toJson(lesson, catalogue_);
  if (!lesson.steps.empty()) parseLesson(text, catalogue_);
  QSettings{}.setValue(draftKey(held_), qs(text));
}

std::vector<int> LessonDrafts::all() const {
  std::vector<int> drafts;
  for (int draft = 0; draft < kMostDrafts; ++draft) {
    if (draft == held_ || !read(draft).steps.empty()) drafts.push_back(draft);
  }
  return drafts;
}

}  // namespace breakeven::ui
