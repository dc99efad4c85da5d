#pragma once

#include "views/node_details.h"

#include <QAbstractTableModel>

namespace indt::ui {

/// Some rows of the data, with both predictions.
class RowsModel : public QAbstractTableModel {
public:
    enum Field { Number, Set, Truth, First, Second, FirstFeature };

    /// `names` head the two predictions.
    void setRows(std::shared_ptr<const RowList> list, PerSide<QString> names);
    const std::shared_ptr<const RowList>& list() const { return list_; }

    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
    std::string textOf(std::size_t at, int field) const;

    std::shared_ptr<const RowList> list_;
    PerSide<QString> names_;
};

} // namespace indt::ui
