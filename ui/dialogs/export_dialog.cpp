#include "ui/dialogs/export_dialog.hpp"

#include <QCheckBox>
#include <QDialog>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLineEdit>
#include <QPushButton>
#include <QSettings>
#include <QSpinBox>

#include "ui/common/combo.hpp"
#include "ui/common/text.hpp"

namespace breakeven::ui {
namespace {

constexpr int kLeastDpi = 10;
constexpr int kMostDpi = 2400;
constexpr std::size_t kMostNamedCurves = 8;

class ExportDialog final : public QDialog {
 public:
  ExportDialog(const ChartView& view, QWidget* parent) : QDialog{parent}, view_{view} {
    setWindowTitle("Export the view");
    const FigureFormat last = rememberedFormat();
    addPresets();
    width_ = addNumber("Width", kSmallestSide, kLargestSide, last.pixels.width());
    height_ = addNumber("Height", kSmallestSide, kLargestSide, last.pixels.height());
    dpi_ = addNumber("DPI", kLeastDpi, kMostDpi, last.dpi);
    form_->addRow(printed_);
    plain_->setObjectName("plain");
    plain_->setChecked(last.plain);
    for (QCheckBox* box : {dark_, plain_}) {
      form_->addRow(box);
      connect(box, &QCheckBox::toggled, this, &ExportDialog::refresh);
    }
    form_->addRow(aboutPlain_);
    title_ = addText("Title", "Title", "Your own");
    addNames();
    preview_->setFixedSize(600, 400);
    preview_->setAlignment(Qt::AlignCenter);
    buttons_->button(QDialogButtonBox::Save)->setText("Save as PNG, SVG or PDF…");
    auto* layout = new QGridLayout{this};
    layout->addLayout(form_, 0, 0);
    layout->addWidget(preview_, 0, 1);
    layout->addWidget(buttons_, 1, 0, 1, 2);
    connect(buttons_, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons_, &QDialogButtonBox::rejected, this, &QDialog::reject);
    refresh();
  }

  [[nodiscard]] FigureFormat chosen() const {
    FigureFormat format{{width_->value(), height_->value()},
                        dpi_->value(),
                        dark_->isChecked(),
                        plain_->isChecked(),
                        title_->text().trimmed().toStdString()};
    for (const auto& [path, field] : names_) {
      const QString name = field->text().trimmed();
      if (!name.isEmpty()) format.names[path] = name.toStdString();
    }
    return format;
  }

 private:
  void addPresets() {
    preset_->setMinimumContentsLength(20);
    for (const auto& each : kFigurePresets) preset_->addItem(each.name);
    preset_->setPlaceholderText("Your own size");
    form_->addRow("Preset", preset_);
    connect(preset_, &Combo::activated, this, [this](int index) {
      const FigurePreset& preset = kFigurePresets.at(static_cast<std::size_t>(index));
      for (const auto& [box, value] : {std::pair{width_, preset.pixels.width()},
                                       {height_, preset.pixels.height()},
                                       {dpi_, preset.dpi}}) {
        const QSignalBlocker quiet{box};
        box->setValue(value);
      }
      refresh();
    });
  }

  QSpinBox* addNumber(const char* name, int least, int most, int value) {
    auto* box = new QSpinBox;
    box->setAccessibleName(name);
    box->setRange(least, most);
    box->setValue(value);
    box->setKeyboardTracking(false);
    form_->addRow(name, box);
    connect(box, &QSpinBox::valueChanged, this, &ExportDialog::refresh);
    return box;
  }

  QLineEdit* addText(const QString& label, const QString& accessibleName, const QString& usual) {
    auto* field = new QLineEdit;
    field->setAccessibleName(accessibleName);
    field->setPlaceholderText(usual);
    field->setMaxLength(120);
    form_->addRow(label, field);
    connect(field, &QLineEdit::textChanged, this, &ExportDialog::refresh);
    return field;
  }

  void addNames() {
    const Chart chart = view_.figure();
    for (const Path& path : chart.run.request.paths) {
      if (chart.options.hidden.contains(path) || names_.size() == kMostNamedCurves) continue;
      const QString usual = qs(chart.names().label(path));
      names_[path] = addText(names_.empty() ? "Curves" : " ", "Name of " + usual, usual);
    }
  }

  void refresh() {
    FigureFormat format = chosen();
    const auto same = std::ranges::find_if(kFigurePresets, [&](const FigurePreset& each) {
      return each.pixels == format.pixels && each.dpi == format.dpi;
    });
    preset_->setCurrentIndex(same == kFigurePresets.end() ? -1
                                                          : static_cast<int>(same - kFigurePresets.begin()));
    const QSizeF inches = QSizeF{format.pixels} / format.dpi;
    printed_->setText(qs(fmt::format("Printed: {:.1f} × {:.1f} in, or {:.1f} × {:.1f} cm", inches.width(),
                                     inches.height(), inches.width() * 2.54, inches.height() * 2.54)));
    format.pixels.scale(preview_->size() * preview_->devicePixelRatio(), Qt::KeepAspectRatio);
    format.dpi = std::max(1, qRound(format.pixels.width() / inches.width()));
    QPushButton* save = buttons_->button(QDialogButtonBox::Save);
    try {
      QImage image = renderFigure(view_.figure(), format);
      image.setDevicePixelRatio(preview_->devicePixelRatio());
      preview_->setPixmap(QPixmap::fromImage(image));
      save->setEnabled(true);
    } catch (const InputError& error) {
      preview_->setText(qs(capitalised(error.what()) + "."));
      save->setEnabled(false);
    }
  }

  const ChartView& view_;
  QFormLayout* form_ = new QFormLayout;
  Combo* preset_ = new Combo{"Preset"};
  QSpinBox* width_ = nullptr;
  QSpinBox* height_ = nullptr;
  QSpinBox* dpi_ = nullptr;
  QLabel* printed_ = plainLabel("muted");
  QCheckBox* dark_ = new QCheckBox{"Dark"};
  QCheckBox* plain_ = new QCheckBox{"Plain, for a paper"};
  QLabel* aboutPlain_ = plainLabel(
      "muted",
      "A plain figure has editable text of at least 8 pt. Saving it puts its caption on the clipboard.");
  QLineEdit* title_ = nullptr;
  std::map<Path, QLineEdit*> names_;
  QLabel* preview_ = plainLabel();
  QDialogButtonBox* buttons_ = new QDialogButtonBox{QDialogButtonBox::Save | QDialogButtonBox::Cancel};
};

}  // namespace

FigureFormat rememberedFormat() {
  const QSettings settings;
  const FigureFormat usual;
  QSize pixels = settings.value("export/size", usual.pixels).toSize();
  if (!pixels.isValid()) pixels = usual.pixels;
  return {.pixels = pixels.expandedTo({kSmallestSide, kSmallestSide}).boundedTo({kLargestSide, kLargestSide}),
          .dpi = std::clamp(settings.value("export/dpi", usual.dpi).toInt(), kLeastDpi, kMostDpi),
          .plain = settings.value("export/plain").toBool()};
}

std::optional<FigureFormat> askForFormat(const ChartView& view, QWidget* parent) {
  ExportDialog dialog{view, parent};
  if (dialog.exec() != QDialog::Accepted) return std::nullopt;
  FigureFormat format = dialog.chosen();
  QSettings settings;
  settings.setValue("export/size", format.pixels);
  settings.setValue("export/dpi", format.dpi);
  settings.setValue("export/plain", format.plain);
  return format;
}

}  // namespace breakeven::ui
