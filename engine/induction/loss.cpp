#include "induction/loss.h"

namespace indt {

void RowTarget::scaleBy(double factor) {
    amounts = {amounts[0] * factor, amounts[1] * factor};
    square *= factor;
}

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

RowTarget Loss::targetOf(std::span<const double> amounts, double draw) const {
    RowTarget row;
    if (width_ == 2) {
        std::ranges::copy(amounts, row.amounts.begin());
    } else {
        const auto largest = static_cast<std::uint16_t>(std::ranges::max_element(amounts) - amounts.begin());
        row.amounts = {amounts[largest], weightOf(amounts) - amounts[largest]};
        row.places = {largest, largest};
        double ahead = draw * row.amounts[1];
        for (std::size_t label = 0; label < amounts.size() && ahead >= 0; ++label)
            if (label != largest && amounts[label] > 0) {
                row.places[1] = static_cast<std::uint16_t>(label);
                ahead -= amounts[label];
            }
    }
    row.square = (row.amounts[0] * row.amounts[0] + row.amounts[1] * row.amounts[1]) / weightOf(row.amounts);
    return row;
}

double Loss::squaredErrorOf(const Tally& tally) const {
    const std::vector<double>& sums = tally.sums;
    if (kind_ == Kind::SquaredError)
        return tally.squares - sums[1] / sums[0] * sums[1];
    return tally.squares - std::inner_product(sums.begin(), sums.end(), sums.begin(), 0.0) / weightOf(sums);
}

void Loss::answer(const Tally& tally, Leaf& leaf) const {
    const std::vector<double>& sums = tally.sums;
    if (kind_ == Kind::SquaredError) {
        leaf.answer = sums[1] / sums[0];
        leaf.loss = squaredErrorOf(tally);
        leaf.prices = {leaf.answer * leaf.answer, -2 * leaf.answer};
        return;
    }
    const double weight = weightOf(sums);
    const auto label = static_cast<std::size_t>(std::ranges::max_element(sums) - sums.begin());
    leaf.answer = static_cast<double>(label);
    leaf.loss = weight - sums[label];
    leaf.prices.assign(width_, 1);
    leaf.prices[label] = 0;
    if (kind_ == Kind::Errors)
        return;
    leaf.loss += squaredErrorOf(tally);
    const double length = std::inner_product(sums.begin(), sums.end(), sums.begin(), 0.0) / (weight * weight);
    for (std::size_t place = 0; place < width_; ++place)
        leaf.prices[place] += length - 2 * sums[place] / weight;
}

double Loss::ofRow(const RowTarget& row, const Leaf& leaf) const {
    if (kind_ == Kind::SquaredError)
        return row.amounts[0] * std::pow(row.amounts[1] / row.amounts[0] - leaf.answer, 2);
    return row.lossAt(leaf.prices.data()) + (kind_ == Kind::Errors ? 0 : row.square);
}

double Loss::varianceOfRow(double meanLoss, double rows) const {
    if (kind_ == Kind::SquaredError)
        return 2 * meanLoss * meanLoss;                      // as the square of a normal error has
    const double ofWrongRow = kind_ == Kind::Errors ? 1 : 2; // roughly, under Brier's score
    return std::max(meanLoss, 1 / rows) * (ofWrongRow - meanLoss);
}

} // namespace indt
