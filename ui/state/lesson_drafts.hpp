#pragma once

#include <QLockFile>
#include <memory>

#include "core/lessons/lesson.hpp"

namespace breakeven::ui {

/// Lessons being written, kept from one start to the next. Each window holds a draft of its own.
class LessonDrafts {
 public:
  /// Takes the first draft that no other window holds.
  explicit LessonDrafts(Catalogue catalogue);

  [[nodiscard]] int held() const { return held_; }
  /// A new lesson, if that draft is empty or damaged.
  [[nodiscard]] Lesson read(int draft) const;
  /// Throws InputError for a lesson that would not open again, which must not replace one that does.
  void write(const Lesson& lesson) const;

  /// The drafts that have steps, and the one that is held.
  [[nodiscard]] std::vector<int> all() const;
  /// Returns false if another window holds it.
  bool take(int draft);

 private:
  Catalogue catalogue_;
  int held_ = 0;
  std::unique_ptr<QLockFile> lock_;
};

}  // namespace breakeven::ui
