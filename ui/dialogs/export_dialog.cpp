#include "ui/dialogs/export_dialog.hpp"

#include <QCheckBox>
#include <QDialog>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QPushButton>
#include <QSettings>
#include <QSpinBox>

#include "ui/panels/combo.hpp"
#include "ui/text.hpp"

namespace breakeven::ui {
namespace {

constexpr int kLeastDpi = 10;
constexpr int kMostDpi = 2400;

}  // namespace

FigureFormat rememberedFormat() {
  const QSettings settings;
  const FigureFormat usual;
  const QSize pixels = settings.value("export/size", usual.pixels).toSize();
  return {(pixels.isValid() ? pixels : usual.pixels)
              .expandedTo({kSmallestSide, kSmallestSide})
              .boundedTo({kLargestSide, kLargestSide}),
          std::clamp(settings.value("export/dpi", usual.dpi).toInt(), kLeastDpi, kMostDpi)};
}

std::optional<FigureFormat> askForFormat(const ChartView& view, QWidget* parent) {
  QDialog dialog{parent};
  dialog.setWindowTitle("Export the view");
  auto* form = new QFormLayout;
  auto* preset = new Combo{"Preset"};
  preset->setMinimumContentsLength(16);
  for (const auto& each : kFigurePresets) preset->addItem(each.name);
  preset->setPlaceholderText("Your own size");
  form->addRow("Preset", preset);
  const auto addNumber = [&](const char* name, int least, int most, int value) {
    auto* box = new QSpinBox;
    box->setAccessibleName(name);
    box->setRange(least, most);
    box->setValue(value);
    box->setKeyboardTracking(false);
    form->addRow(name, box);
    return box;
  };
  const FigureFormat last = rememberedFormat();
  auto* width = addNumber("Width", kSmallestSide, kLargestSide, last.pixels.width());
  auto* height = addNumber("Height", kSmallestSide, kLargestSide, last.pixels.height());
  auto* dpi = addNumber("DPI", kLeastDpi, kMostDpi, last.dpi);
  auto* dark = new QCheckBox{"Dark"};
  auto* printed = plainLabel("muted");
  auto* buttons = new QDialogButtonBox{QDialogButtonBox::Save | QDialogButtonBox::Cancel};
  buttons->button(QDialogButtonBox::Save)->setText("Save as PNG, SVG or PDF…");
  form->addRow("", dark);
  form->addRow(printed);
  auto* preview = new QLabel;
  preview->setFixedSize(600, 400);
  preview->setAlignment(Qt::AlignCenter);
  auto* layout = new QGridLayout{&dialog};
  layout->addLayout(form, 0, 0);
  layout->addWidget(preview, 0, 1);
  layout->addWidget(buttons, 1, 0, 1, 2);

  const auto chosen = [&] {
    return FigureFormat{{width->value(), height->value()}, dpi->value(), dark->isChecked()};
  };
  const auto refresh = [&] {
    const FigureFormat format = chosen();
    const auto same = std::ranges::find_if(kFigurePresets, [&](const auto& each) {
      return each.format.pixels == format.pixels && each.format.dpi == format.dpi;
    });
    preset->setCurrentIndex(same == kFigurePresets.end() ? -1
                                                         : static_cast<int>(same - kFigurePresets.begin()));
    const QSizeF inches = QSizeF{format.pixels} / format.dpi;
    printed->setText(qs(fmt::format("Printed: {:.1f} × {:.1f} in, or {:.1f} × {:.1f} cm", inches.width(),
                                    inches.height(), inches.width() * 2.54, inches.height() * 2.54)));
    const QSize small =
        format.pixels.scaled(preview->size() * preview->devicePixelRatio(), Qt::KeepAspectRatio);
    QImage image = renderFigure(view.figure(),
                                {small, std::max(1, qRound(small.width() / inches.width())), format.dark});
    image.setDevicePixelRatio(preview->devicePixelRatio());
    preview->setPixmap(QPixmap::fromImage(image));
  };
  QObject::connect(preset, &Combo::activated, &dialog, [&](int index) {
    const FigureFormat& format = kFigurePresets.at(static_cast<std::size_t>(index)).format;
    for (const auto& [box, value] :
         {std::pair{width, format.pixels.width()}, {height, format.pixels.height()}, {dpi, format.dpi}}) {
      const QSignalBlocker quiet{box};
      box->setValue(value);
    }
    refresh();
  });
  for (QSpinBox* box : {width, height, dpi}) QObject::connect(box, &QSpinBox::valueChanged, &dialog, refresh);
  QObject::connect(dark, &QCheckBox::toggled, &dialog, refresh);
  QObject::connect(buttons, &QDialogButtonBox::accepted, &dialog, &QDialog::accept);
  QObject::connect(buttons, &QDialogButtonBox::rejected, &dialog, &QDialog::reject);
  refresh();
  if (dialog.exec() != QDialog::Accepted) return std::nullopt;
  QSettings{}.setValue("export/size", chosen().pixels);
  QSettings{}.setValue("export/dpi", chosen().dpi);
  return chosen();
}

}  // namespace breakeven::ui
