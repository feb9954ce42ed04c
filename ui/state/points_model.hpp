#pragma once

#include <QAbstractTableModel>

#include "core/model/run.hpp"
#include "core/model/workload_info.hpp"

namespace breakeven::ui {

/// One row a point. Rows are inserted as points arrive, so a view keeps its place and its selection.
class PointsModel final : public QAbstractTableModel {
  Q_OBJECT

 public:
  /// The row's size, as a number.
  static constexpr int kSizeRole = Qt::UserRole;

  using QAbstractTableModel::QAbstractTableModel;

  void show(const WorkloadInfo& workload, std::shared_ptr<const Run> run);

  [[nodiscard]] int rowCount(const QModelIndex& parent) const override;
  [[nodiscard]] int columnCount(const QModelIndex& parent) const override;
  [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override;
  [[nodiscard]] QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

 private:
  [[nodiscard]] std::string cell(const Point& point, int column) const;

  const WorkloadInfo* workload_ = nullptr;
  std::string swept_;
  std::shared_ptr<const Run> run_;
  /// Into the run, or while rows are being inserted into the one before it too.
  std::vector<const Point*> points_;
};

}  // namespace breakeven::ui
