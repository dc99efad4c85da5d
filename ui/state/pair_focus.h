#pragma once

#include "views/tree_pair.h"

#include <QObject>

namespace indt::ui {

/// What a diagram shows: a pair of trees, and the node and the row that are chosen in it.
class PairFocus : public QObject {
    Q_OBJECT

public:
    /// Null until there is something to show.
    const std::shared_ptr<const TreePair>& pair() const { return pair_; }
    /// With `sameSubject` the view stays put, and the node stays selected if the new pair has it.
    void setPair(std::shared_ptr<const TreePair> pair, bool sameSubject);

    std::optional<NodeIndex> selected() const { return selected_; }
    void select(std::optional<NodeIndex> index);
    /// Of the forest's own data, or of other rows as its trees see them.
    void chooseRow(std::optional<Row> row, std::shared_ptr<const Matrix> otherRows = nullptr);
    std::optional<RowPath> rowPath() const;

signals:
    /// `sameSubject` if only the moment, the step or the rows have changed.
    void pairChanged(bool sameSubject);
    void selectionChanged();
    void rowChosen();

protected:
    std::shared_ptr<const TreePair> pair_;
    std::optional<NodeIndex> selected_;
    std::optional<Row> row_;
    std::shared_ptr<const Matrix> otherRows_;
};

} // namespace indt::ui
