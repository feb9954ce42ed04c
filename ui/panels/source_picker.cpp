#include "ui/panels/source_picker.hpp"

#include <QAbstractItemView>
#include <QBoxLayout>

#include "core/measure/bench.hpp"
#include "ui/dialogs/connect_dialog.hpp"
#include "ui/panels/combo.hpp"
#include "ui/text.hpp"

namespace breakeven::ui {
namespace {

using Items = QList<std::pair<QString, QString>>;

// An item's data is one of these, "live:N", or the id of a recording or a preset.
constexpr const char* kHere = "here";
constexpr const char* kConnect = "connect";

Items liveItems(const Session& session) {
  const Run& run = session.run();
  const bool remote = !session.request().via.empty();
  const auto found = std::ranges::find(run.machines, kLocalMachine, &Machine::id);
  const Machine machine = found == run.machines.end() || !session.fileName().isEmpty() ? Machine{} : *found;
  const QString how = remote ? " (remote)" : " (live)";
  Items items;
  for (const auto& card : machine.cards)
    items.emplace_back(QString{"%1: %2%3"}.arg(QString::number(items.size()), qs(card), how),
                       QString{"live:%1"}.arg(items.size()));
  if (items.isEmpty())
    items.emplace_back((machine.gpu ? qs(machine.gpu->name)
                        : remote    ? qs(session.request().via)
                                    : "This machine") +
                           how,
                       "live:0");
  if (remote) items.emplace_back("Disconnect", kHere);
  items.emplace_back("Connect to another machine…", kConnect);
  return items;
}

void choose(Session& session, const std::string& item) {
  session.edit([&](Request& request) {
    const bool live = item.starts_with("live:");
    if (!live) request.via.clear();
    // Asking for a live GPU that is not there brings back the recording, with the reason.
    request.gpu = live || item == kHere ? kGpuAuto : item;
    request.device = live ? std::stoi(item.substr(item.find(':') + 1)) : 0;
    request.recordedCpu = request.recordedCpu && request.borrowsGpu();
    request.whatIf = {};
  });
}

}  // namespace

QWidget* makeSourcePicker(Session& session) {
  auto* picker = new QWidget;
  picker->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);
  auto* layout = new QHBoxLayout{picker};
  layout->setContentsMargins(0, 0, 4, 0);
  layout->addStretch(1);
  auto* gpu = new Combo{"Source of the GPU times"};
  auto* cpu = new Combo{"Source of the CPU times"};
  for (const auto& [combo, name, width] : {std::tuple{gpu, "GPU", 300}, {cpu, "CPU", 200}}) {
    combo->setMaximumWidth(width);
    combo->view()->setMinimumWidth(width);
    combo->setPlaceholderText("From the file");
    layout->addWidget(oneLine("section", name));
    layout->addWidget(combo, width);
  }
  Items borrowed;
  for (const auto& id : session.recordings().ids())
    borrowed.emplace_back(qs(session.recordings().machine(id).gpu.value_or(GpuInfo{}).name + " (recorded)"),
                          qs(id));
  for (const auto& preset : gpuPresets())
    borrowed.emplace_back(qs(preset.name + " (what if)"), qs(preset.id));

  const auto refresh = [&session, gpu, cpu, borrowed] {
    const Request& answering = session.run().request;
    const bool saved = !session.fileName().isEmpty();
    const bool remote = !session.request().via.empty();
    gpu->offer(liveItems(session) + (session.request().commands ? Items{} : borrowed),
               saved                               ? ""
               : answering.borrowsGpu() && !remote ? qs(answering.gpu)
                                                   : QString{"live:%1"}.arg(answering.device));
    cpu->offer({{remote ? "The far machine (live)" : "This machine (live)", "live"},
                {"The recording's own", "recorded"}},
               saved                   ? ""
               : answering.recordedCpu ? "recorded"
                                       : "live");
    cpu->setEnabled(answering.borrowsGpu() && !saved);
  };
  QObject::connect(&session, &Session::runChanged, picker, refresh);
  refresh();
  QObject::connect(gpu, &Combo::activated, picker, [&session, gpu, refresh] {
    if (gpu->chosen() != kConnect) return choose(session, gpu->chosen());
    refresh();
    askToConnect(session, gpu->window());
  });
  QObject::connect(cpu, &Combo::activated, picker, [&session, cpu] {
    session.edit([&](Request& request) { request.recordedCpu = cpu->chosen() == "recorded"; });
  });
  return picker;
}

}  // namespace breakeven::ui
