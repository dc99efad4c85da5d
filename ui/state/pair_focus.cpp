#include "state/pair_focus.h"

#include <utility>

namespace indt::ui {

void PairFocus::setPair(std::shared_ptr<const TreePair> pair, bool sameSubject) {
    pair_ = std::move(pair);
    if (selected_ && (!sameSubject || pair_->comparison.find(*selected_) == nullptr))
        selected_.reset();
    emit pairChanged(sameSubject);
}

void PairFocus::select(std::optional<NodeIndex> index) {
    if (index && (!pair_ || pair_->comparison.find(*index) == nullptr))
        index.reset();
    if (std::exchange(selected_, index) == index)
        return;
    emit selectionChanged();
}

void PairFocus::chooseRow(std::optional<Row> row, std::shared_ptr<const Matrix> otherRows) {
    row_ = row;
    otherRows_ = std::move(otherRows);
    emit rowChosen();
}

std::optional<RowPath> PairFocus::rowPath() const {
    if (!pair_ || !row_)
        return std::nullopt;
    return pathOf(*pair_, otherRows_ ? *otherRows_ : pair_->moment.forest->features, *row_);
}

} // namespace indt::ui
