#include "ui/state/points_model.hpp"

#include <QLocale>

#include "core/formats/csv.hpp"
#include "core/narration/names.hpp"
#include "ui/common/text.hpp"

namespace breakeven::ui {
namespace {

enum Column : std::uint8_t { kSize, kPath, kMedian, kInterval, kSamples, kOrigin, kRemarks, kColumnCount };

int alignmentOf(int column) {
  const bool number = column != kPath && column < kOrigin;
  return static_cast<int>(Qt::AlignVCenter | (number ? Qt::AlignRight : Qt::AlignLeft));
}

}  // namespace

void PointsModel::show(const WorkloadInfo& workload, std::shared_ptr<const Run> run) {
  if (run == run_) return;
  const auto before = std::exchange(run_, std::move(run));
  const auto& points = run_->points;
  // Both lists are in the same order, so one pass tells whether the new one only adds rows.
  auto kept = points_.begin();
  for (const auto& point : points) kept += static_cast<int>(kept != points_.end() && **kept == point);
  if (workload_ != &workload || swept_ != run_->request.swept || kept != points_.end() || points_.empty()) {
    beginResetModel();
    workload_ = &workload;
    swept_ = run_->request.swept;
    points_.clear();
    for (const auto& point : points) points_.push_back(&point);
    return endResetModel();
  }
  for (std::size_t row = 0; row < points.size(); ++row) {
    if (row < points_.size() && *points_[row] == points[row]) {
      points_[row] = &points[row];
      continue;
    }
    const auto at = static_cast<int>(row);
    beginInsertRows({}, at, at);
    points_.insert(points_.begin() + at, &points[row]);
    endInsertRows();
  }
}

int PointsModel::rowCount(const QModelIndex& parent) const {
  return parent.isValid() ? 0 : static_cast<int>(points_.size());
}

int PointsModel::columnCount(const QModelIndex& parent) const { return parent.isValid() ? 0 : kColumnCount; }

std::string PointsModel::cell(const Point& point, int column) const {
  const Timing& timing = point.timing;
  switch (column) {
    case kSize:
      return QLocale{QLocale::English}.toString(qlonglong{number(point.settings, swept_)}).toStdString();
    case kPath:
      return Names{*workload_, *run_}.label(point.path);
    case kMedian:
      return point.ok() ? (point.interpolated ? "≈ " : "") + formatTime(timing.median)
                        : std::string{id(point.status)};
    case kInterval:
      return point.ok() && timing.high > timing.low ? formatTime(timing.low) + " – " + formatTime(timing.high)
                                                    : "";
    case kSamples:
      return point.ok() && timing.samples > 0 ? std::to_string(timing.samples) : "";
    case kOrigin:
      return std::string{id(point.origin)};
    default:
      return point.ok() ? marksOf(point) + (marksOf(point).empty() ? "" : "; ") + point.kernel : point.reason;
  }
}

QVariant PointsModel::data(const QModelIndex& index, int role) const {
  if (!index.isValid()) return {};
  const Point& point = *points_.at(static_cast<std::size_t>(index.row()));
  switch (role) {
    case Qt::DisplayRole:
      return qs(cell(point, index.column()));
    case Qt::ToolTipRole:
      return tooltip(qs(cell(point, kRemarks)));
    case Qt::TextAlignmentRole:
      return alignmentOf(index.column());
    case kSizeRole:
      return qlonglong{number(point.settings, swept_)};
    default:
      return {};
  }
}

QVariant PointsModel::headerData(int section, Qt::Orientation orientation, int role) const {
  if (orientation != Qt::Horizontal || workload_ == nullptr || section >= kColumnCount) return {};
  if (role == Qt::TextAlignmentRole) return alignmentOf(section);
  if (role != Qt::DisplayRole) return {};
  return QStringList{qs(workload_->parameter(swept_).label),
                     "Path",
                     "Median",
                     "Interval",
                     "Samples",
                     "Origin",
                     "Remarks"}[section];
}

}  // namespace breakeven::ui
