#include "ui/dialogs/commands_dialog.hpp"

#include <QCheckBox>
#include <QDialog>
#include <QDialogButtonBox>
#include <QDir>
#include <QFileDialog>
#include <QFontDatabase>
#include <QFormLayout>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QSettings>

#include "core/base/units.hpp"
#include "core/import/answers.hpp"
#include "core/narration/names.hpp"
#include "ui/common/text.hpp"

namespace breakeven::ui {
namespace {

std::vector<std::string> partsOf(const QString& text, QChar separator) {
  std::vector<std::string> parts;
  for (const QString& part : text.split(separator)) {
    if (!part.trimmed().isEmpty()) parts.push_back(part.trimmed().toStdString());
  }
  return parts;
}

class CommandsDialog final : public QDialog {
 public:
  CommandsDialog(Session& session, QWidget* parent) : QDialog{parent}, session_{session} {
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle("Time your own program");
    setMinimumWidth(620);
    form_->addRow(plainLabel("",
                             "One command a line, with {n} where the size goes. If a program prints labelled "
                             "times, such as “CPU: 3.2 ms”, those are its curves."));
    addLines();
    addFolder();
    sizes_ = addField("Sizes", "1k..1M", "A range such as 1k..10M, or a list such as 256,512,1024");
    const Sizes& swept = session.request().sizes;
    if (session.request().commands && swept.listed.empty())
      sizes_->setText(qs(formatExact(swept.first) + ".." + formatExact(swept.last)));
    limit_ = addField("Time limit for one run", "30 s", "");
    roles_ = addField("Roles (--as)", "", "Only if asked, such as compute=cpu, setup=ignore");
    unit_ = addField("Unit (--unit)", "", "Of times that are printed without one, such as ms");
    form_->addRow("", whole_);
    form_->addRow(problem_);
    auto* buttons = new QDialogButtonBox{QDialogButtonBox::Ok | QDialogButtonBox::Cancel};
    buttons->button(QDialogButtonBox::Ok)->setText(isRemote() ? "Run on the far machine" : "Run");
    form_->addRow(buttons);
    connect(buttons, &QDialogButtonBox::accepted, this, &CommandsDialog::start);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
  }

 private:
  [[nodiscard]] bool isRemote() const { return !session_.request().via.empty(); }

  void addLines() {
    lines_->setAccessibleName("Commands");
    lines_->setFont(QFontDatabase::systemFont(QFontDatabase::FixedFont));
    lines_->setPlaceholderText("./cpu {n}\n./gpu {n}");
    lines_->setTabChangesFocus(true);
    lines_->setFixedHeight(96);
    lines_->setPlainText(QSettings{}.value("commands/lines").toString());
    whole_->setChecked(QSettings{}.value("commands/whole").toBool());
    form_->addRow(lines_);
  }

  void addFolder() {
    if (isRemote()) {
      folder_ = addField("Folder there", "", "Where the launcher arrives");
      return;
    }
    folder_ = addField("Folder", QDir::currentPath(), "");
    auto* browse = new QPushButton{"Choose the folder…"};
    browse->setProperty("role", "chip");
    browse->setAutoDefault(false);
    browse->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
    form_->addRow("", browse);
    connect(browse, &QPushButton::clicked, this, [this] {
      const QString chosen =
          QFileDialog::getExistingDirectory(this, "Where the commands run", folder_->text());
      if (!chosen.isEmpty()) folder_->setText(chosen);
    });
  }

  QLineEdit* addField(const QString& name, const QString& usual, const QString& hint) {
    auto* field = new QLineEdit{QSettings{}.value("commands/" + name, usual).toString()};
    field->setAccessibleName(name);
    field->setPlaceholderText(hint);
    field->setToolTip(hint);
    form_->addRow(name, field);
    return field;
  }

  void remember() const {
    QSettings settings;
    settings.setValue("commands/lines", lines_->toPlainText());
    settings.setValue("commands/whole", whole_->isChecked());
    for (const QLineEdit* field : {folder_, sizes_, limit_, roles_, unit_})
      settings.setValue("commands/" + field->accessibleName(), field->text());
  }

  /// Throws InputError.
  [[nodiscard]] Request request() const {
    const Commands commands{.lines = partsOf(lines_->toPlainText(), '\n'),
                            .folder = folder_->text().toStdString(),
                            .timeLimit = parseDuration(limit_->text().toStdString()),
                            .wholeProcess = whole_->isChecked(),
                            .unit = unit_->text().trimmed().toStdString(),
                            .roles = partsOf(roles_->text().remove("--as ").remove('\''), ',')};
    import::parseAnswers(commands.unit, commands.roles, {});
    Request request = requestToTime(commands, parseSizes(sizes_->text().toStdString()));
    request.fresh = true;
    return request;
  }

  void start() {
    remember();
    try {
      session_.begin(request());
      accept();
    } catch (const InputError& error) {
      problem_->setText(qs(capitalised(error.what()) + "."));
      resize(width(), heightForWidth(width()));
    }
  }

  Session& session_;
  QFormLayout* form_ = new QFormLayout{this};
  QPlainTextEdit* lines_ = new QPlainTextEdit;
  QLineEdit* folder_ = nullptr;
  QLineEdit* sizes_ = nullptr;
  QLineEdit* limit_ = nullptr;
  QLineEdit* roles_ = nullptr;
  QLineEdit* unit_ = nullptr;
  QCheckBox* whole_ = new QCheckBox{"Time the whole process, whatever it prints"};
  QLabel* problem_ = plainLabel("problem");
};

}  // namespace

void askForCommands(Session& session, QWidget* parent) {
  auto* dialog = new CommandsDialog{session, parent};
  dialog->open();
}

}  // namespace breakeven::ui
