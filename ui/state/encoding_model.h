#pragma once

#include "views/tree_pair.h"

#include <QAbstractTableModel>

namespace indt::ui {

/// A pair's Jankowski matrices under their coordinates, a column per index.
class EncodingModel : public QAbstractTableModel {
public:
    enum Line { Coordinate, FirstFeature, FirstValue, SecondFeature, SecondValue, Lines };
    /// Deeper matrices are nearly all gaps, so only the indices in use are shown.
    static constexpr int wholeUpToDepth = 8;

    void setPair(std::shared_ptr<const TreePair> pair, Coordinates coordinates);
    NodeIndex indexAt(int column) const;
    /// The pair must have a node of this index.
    int columnOf(NodeIndex index) const;

    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
    std::shared_ptr<const TreePair> pair_;
    Coordinates coordinates_ = Coordinates::Binary;
    int depth_ = 0;
};

} // namespace indt::ui
