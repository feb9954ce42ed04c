#pragma once

#include <QPaintEngine>
#include <QPainter>
#include <QPainterPath>

namespace breakeven::ui {

/// Paints on another device, with text turned into outlines. An SVG's text would be set in whatever font its
/// viewer has, and no longer fit the layout.
class Outlines final : public QPaintDevice {
 public:
  explicit Outlines(QPaintDevice& target) : target_{target} {}

  [[nodiscard]] QPaintEngine* paintEngine() const override { return &engine_; }

 protected:
  [[nodiscard]] int metric(PaintDeviceMetric which) const override {
    if (which == PdmWidth || which == PdmHeight)
      return which == PdmWidth ? target_.width() : target_.height();
    return which == PdmDpiX || which == PdmDpiY ? target_.logicalDpiX()
           : which == PdmDevicePixelRatio       ? 1
                                                : QPaintDevice::metric(which);
  }

 private:
  /// It leaves `drawTextItem` to its base, which fills the glyphs' paths.
  class Engine final : public QPaintEngine {
   public:
    explicit Engine(QPaintDevice& target) : QPaintEngine{AllFeatures}, target_{target} {}

    bool begin(QPaintDevice* /*device*/) override { return inner_.begin(&target_); }
    bool end() override { return inner_.end(); }
    [[nodiscard]] Type type() const override { return User; }

    void updateState(const QPaintEngineState& next) override {
      inner_.setTransform(next.transform());
      inner_.setPen(next.pen());
      inner_.setBrush(next.brush());
      if ((next.state() & (DirtyClipPath | DirtyClipRegion | DirtyClipEnabled)) == 0) return;
      inner_.setClipPath(painter()->clipPath(), painter()->hasClipping() ? Qt::ReplaceClip : Qt::NoClip);
    }

    void drawPath(const QPainterPath& path) override { inner_.drawPath(path); }
    void drawPixmap(const QRectF& to, const QPixmap& pixmap, const QRectF& from) override {
      inner_.drawPixmap(to, pixmap, from);
    }
    using QPaintEngine::drawPolygon;
    void drawPolygon(const QPointF* points, int count, PolygonDrawMode mode) override {
      mode == PolylineMode ? inner_.drawPolyline(points, count) : inner_.drawPolygon(points, count);
    }

   private:
    QPaintDevice& target_;
    QPainter inner_;
  };

  QPaintDevice& target_;
  mutable Engine engine_{target_};
};

}  // namespace breakeven::ui
