#include "ui/common/theme.hpp"

#include <QApplication>
#include <QPainter>
#include <QPalette>
#include <numbers>

namespace breakeven::ui {
namespace {

struct Shades {
  QRgb light;
  QRgb dark;
};

constexpr auto kRoutes = std::to_array<Shades>({{0x3d95d1, 0x86c8f5},
                                                {0x12489e, 0x5590f5},
                                                {0xc98a00, 0xf7c02e},
                                                {0xd23212, 0xff6a3d},
                                                {0x7a2318, 0xd9a08c},
                                                {0xc2528f, 0xf28fc5},
                                                {0x7d3a96, 0xc39af0},
                                                {0x77736d, 0xa8a49c}});
constexpr auto kGpuVariants = std::to_array<Shades>(
    {{0x82103c, 0xd9497f}, {0xe0659a, 0xffa8cf}, {0x6b6a00, 0x9c9a2a}, {0x4a2c17, 0xf7efc9}});
constexpr Shades kOwnKernel{0xb0178f, 0xe070ff};
constexpr Shades kCpuVariant{0x0f8a8f, 0x55d0d0};
constexpr auto kPhases = std::to_array<Shades>({{0x6b4c9a, 0x9f82d6},
                                                {0xf0a830, 0xf0b345},
                                                {0x7a8490, 0x5f6977},
                                                {0xb5300f, 0xe8593a},
                                                {0xf7d98b, 0xfae6b0},
                                                {0xc3b1e1, 0xd5c8ee}});

std::size_t variantIndex(const WorkloadInfo& workload, const Path& path) {
  return static_cast<std::size_t>(std::ranges::find(workload.variants, path.variant, &Variant::id) -
                                  workload.variants.begin());
}

}  // namespace

Theme Theme::of(bool dark) {
  if (dark)
    return {true,     0x171a1f, 0x20242b, 0x363c46, 0x2a2f37, 0xe9ecf1,
            0x9ea7b3, 0x6ea8ff, 0x56c98f, 0xff7b8a, 0x2a3140};
  return {false,    0xffffff, 0xf4f5f7, 0xd8dce2, 0xe9ebef, 0x1a1f27,
          0x59626f, 0x1f62d0, 0x15804f, 0xb4233a, 0xe9f0fb};
}

QColor Theme::colour(const WorkloadInfo& workload, const Path& path) const {
  Shades shades = kRoutes.at(static_cast<std::size_t>(std::min(path.route, Route::GpuUnsynced)));
  if (!workload.knowsWork && !path.variant.empty()) {
    // The series on each side take that side's colours in turn.
    const auto before = std::span{workload.variants}.first(variantIndex(workload, path));
    const auto turn = static_cast<std::size_t>(std::ranges::count(
        before, onGpu(path.route), [](const Variant& each) { return onGpu(each.routes.front()); }));
    constexpr std::array kCpus{kRoutes[1], kRoutes[0], kCpuVariant, kRoutes[7]};
    constexpr std::array kGpus{kRoutes[3], kRoutes[2], kRoutes[6], kRoutes[5], kRoutes[4], kGpuVariants[2]};
    shades = onGpu(path.route) ? kGpus.at(turn % kGpus.size()) : kCpus.at(turn % kCpus.size());
  } else if (isOwn(path) && path.route == Route::GpuResident) {
    shades = kOwnKernel;
  } else if (!path.variant.empty() && path.route != Route::GpuUnsynced) {
    shades =
        onGpu(path.route) ? kGpuVariants.at(variantIndex(workload, path) % kGpuVariants.size()) : kCpuVariant;
  }
  return dark ? shades.dark : shades.light;
}

QColor Theme::colour(Phase phase) const {
  const Shades shades = kPhases.at(static_cast<std::size_t>(phase));
  return dark ? shades.dark : shades.light;
}

QFont fontOf(int pixels, QFont::Weight weight) {
  QFont font{QStringList{"Ubuntu", "DejaVu Sans"}};
  font.setPixelSize(pixels);
  font.setWeight(weight);
  font.setHintingPreference(QFont::PreferVerticalHinting);
  font.setStyleStrategy(QFont::NoSubpixelAntialias);
  return font;
}

void Theme::install() const {
  QPalette palette{dark ? panel.lighter(135) : surface, panel};
  for (const auto role :
       {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::ToolTipText}) {
    palette.setColor(role, text);
    palette.setColor(QPalette::Disabled, role, faded(muted, 0.6F));
  }
  palette.setColor(QPalette::Base, surface);
  palette.setColor(QPalette::AlternateBase, panel);
  palette.setColor(QPalette::ToolTipBase, surface);
  palette.setColor(QPalette::PlaceholderText, muted);
  palette.setColor(QPalette::Mid, border);
  palette.setColor(QPalette::Highlight, accent);
  palette.setColor(QPalette::Accent, accent);
  palette.setColor(QPalette::HighlightedText, surface);
  QApplication::setPalette(palette);
  QApplication::setFont(fontOf(14));
  qApp->setStyleSheet(QString{R"(
    QLabel[role=headline] { font-size: 23px; font-weight: 600; }
    QLabel[role=title] { font-size: 19px; font-weight: 600; }
    QLabel[role=section] { font-size: 12px; font-weight: 600; color: %4; }
    QLabel[role=lesson] { font-size: 16px; }
    QLabel[role=notice] { font-size: 13px; }
    QLabel[role=formula] { font-size: 16px; font-weight: 500; }
    QLabel[role=muted] { font-size: 13px; color: %4; }
    QLabel[role=problem] { font-size: 13px; color: %7; }
    QLabel[role=small] { font-size: 12px; color: %4; }
    #stage { background: %1; border: 1px solid %2; border-radius: 8px; }
    #course { border: 1px solid %2; }
    #course-content { background: %1; }
    QPushButton[role=link] { border: 1px solid transparent; border-radius: 5px; padding: 4px 6px; color: %3; text-align: left; }
    QPushButton[role=link]:hover, QPushButton[role=link]:focus { background: %6; }
    #notice { background: %6; border-radius: 6px; }
    #notice[problem=true] { border: 1px solid %7; }
    QToolBar { border: none; spacing: 2px; padding: 4px 8px 0 8px; }
    QToolButton { border: 1px solid transparent; border-radius: 5px; padding: 4px 4px; color: %3; }
    QToolButton:hover, QToolButton:checked { background: %6; }
    QToolButton:focus, QPushButton[role=chip]:focus { border-color: %5; }
    QToolButton::menu-indicator { image: none; }
    QPushButton[role=chip] { background: %1; color: %3; border: 1px solid %2; border-radius: 12px; padding: 4px 10px; font-size: 13px; }
    QPushButton[role=chip]:disabled { color: %2; }
    QPushButton[role=chip]:hover { border-color: %5; }
    QPushButton[role=chip]:checked { background: %5; border-color: %5; color: %1; }
    QTabBar::tab { color: %4; padding: 6px 5px; border-bottom: 2px solid transparent; }
    QTabBar::tab:selected { color: %3; border-bottom-color: %5; }
    QTabBar::tab:focus { background: %6; }
    QProgressBar { background: %2; border: none; border-radius: 3px; max-height: 6px; }
    QProgressBar::chunk { background: %5; border-radius: 3px; }
    QTableView::item { padding: 0 6px; }
    QHeaderView::section { padding: 3px 8px; background: %1; color: %4; border: none; border-bottom: 1px solid %2; }
    QLineEdit { background: %1; border: 1px solid %2; border-radius: 3px; padding: 2px; }
    QLineEdit:focus { border-color: %5; }
    QCheckBox::indicator:unchecked { width: 12px; height: 12px; background: %1; border: 1px solid %4; border-radius: 2px; }
    QSplitter::handle { background: transparent; }
    QToolTip { background: %1; color: %3; border: 1px solid %2; padding: 5px; }
  )"}
                          .arg(surface.name(), border.name(), text.name(), muted.name(), accent.name(),
                               notice.name(), danger.name()));
}

void paintMarker(QPainter& painter, const WorkloadInfo& workload, const Path& path, QPointF centre,
                 double radius) {
  struct Polygon {
    int corners;
    double turn;
    double size;
  };
  constexpr auto kShapes = std::to_array<Polygon>({{12, 0, 1},
                                                   {4, 0.125, 1.25},
                                                   {3, 0.75, 1.4},
                                                   {4, 0, 1.35},
                                                   {3, 0.25, 1.4},
                                                   {5, 0.75, 1.15},
                                                   {3, 0, 1.4},
                                                   {3, 0.5, 1.4}});
  const std::size_t offset = path.variant.empty() ? 0 : 2 + variantIndex(workload, path);
  const auto [corners, turn, size] =
      kShapes.at((static_cast<std::size_t>(path.route) + offset) % kShapes.size());
  QPolygonF polygon;
  for (int i = 0; i < corners; ++i) {
    const double angle = 2 * std::numbers::pi * (turn + (static_cast<double>(i) / corners));
    polygon << centre + (radius * size * QPointF{std::cos(angle), std::sin(angle)});
  }
  painter.drawConvexPolygon(polygon);
}

}  // namespace breakeven::ui
