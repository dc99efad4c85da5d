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

void PairFocus::chooseRow(std::optional<Row> row) {
    row_ = row;
    emit rowChosen();
}

std::optional<RowPath> PairFocus::rowPath() const {
    return pair_ && row_ ? std::optional(pathOf(*pair_, *row_)) : std::nullopt;
}

} // namespace indt::ui
