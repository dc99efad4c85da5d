#include "induction/loss.h"

namespace indt {

void Tally::add(const RowTarget& row) {
    sums[row.places[0]] += row.amounts[0];
    sums[row.places[1]] += row.amounts[1];
    squares += row.square;
}

void Tally::add(const Tally& other) {
    std::transform(sums.begin(), sums.end(), other.sums.begin(), sums.begin(), std::plus());
    squares += other.squares;
}

RowTarget Loss::targetOf(double target, double weight) const {
    if (kind_ == Kind::SquaredError) {
        const double value = spread_.standardise(target);
        return {.amounts = {weight, weight * value}, .square = weight * value * value};
    }
    const auto label = static_cast<std::uint16_t>(target);
    if (width_ > 2)
        return {.amounts = {weight, 0}, .places = {label, label}, .square = weight};
    RowTarget row{.square = weight};
    row.amounts[label] = weight;
    return row;
}

void Loss::answer(const Tally& tally, Leaf& leaf) const {
    const std::vector<double>& sums = tally.sums;
    if (kind_ == Kind::SquaredError) {
        leaf.answer = sums[1] / sums[0];
        leaf.loss = tally.squares - leaf.answer * sums[1];
        leaf.prices = {leaf.answer * leaf.answer, -2 * leaf.answer};
        return;
    }
    const auto label = static_cast<std::size_t>(std::ranges::max_element(sums) - sums.begin());
    leaf.answer = static_cast<double>(label);
    leaf.loss = std::accumulate(sums.begin(), sums.end(), 0.0) - sums[label];
    leaf.prices.assign(width_, 1);
    leaf.prices[label] = 0;
}

double Loss::varianceOfRow(double meanLoss, double rows) const {
    if (kind_ == Kind::SquaredError)
        return 2 * meanLoss * meanLoss; // as the square of a normal error has
    return std::max(meanLoss, 1 / rows) * (1 - meanLoss);
}

} // namespace indt
