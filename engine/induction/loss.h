#pragma once

#include "data/schema.h"

#include <algorithm>
#include <array>

// What the search lowers. The splitters and the polisher know a loss only by this contract:
//
// - A group of rows is described by a few sums, to which each row adds two amounts. For classes there is a sum of
//   weights per class. For values there are two: of the weights, and of the weighted values.
// - The best leaf for a group, and what it loses, follow from those sums.
// - A leaf has a price for each sum. What any row loses in it is its amounts times their prices, apart from a term that
//   is the same in every leaf.
namespace indt {

/// What one row adds to the sums of its group.
struct RowTarget {
    std::array<double, 2> amounts{};
    std::array<std::uint16_t, 2> places{0, 1}; ///< which sums take them; always the first and second if there are two
    double square = 0;                         ///< its weight times its target's squared length

    double lossAt(const double* prices) const {
        return amounts[0] * prices[places[0]] + amounts[1] * prices[places[1]];
    }
    void scaleBy(double factor);
};

/// The sums of a group of rows.
struct Tally {
    std::vector<double> sums;
    double squares = 0;

    void add(const RowTarget& row);
    void add(const Tally& other);
};

/// The best answer to a group of rows.
struct Leaf {
    double answer = 0; ///< a class, or a standardised mean
    double loss = 0;
    std::vector<double> prices;
};

/// What a greedy split is to do. For values both mean the squared error.
enum class Aim {
    Purity, ///< Gini, for a split that will have more below it
    Loss    ///< the loss of two leaves
};

class Loss {
public:
    /// For a row with the weight w and the target y. That is a standardised value, or a share for each class.
    enum class Kind {
        SquaredError,  ///< w (mean − y)²
        Errors,        ///< w if the leaf's class is wrong
        BrierAndErrors ///< the same, plus w ‖p − y‖² for the leaf's shares p
    };

    Loss(Kind kind, const Schema& schema)
        : kind_(kind), width_(std::max<std::size_t>(schema.classes.size(), 2)), spread_(schema.targetSpread) {}

    Kind kind() const { return kind_; }
    /// The number of sums.
    std::size_t width() const { return width_; }

    /// `target` is a class number, or a value in the target's units.
    RowTarget targetOf(double target, double weight) const;
    /// Of a row whose weight is shared among the classes. Beside its largest share it can name only one more, so that
    /// takes all the rest. `draw`, from 0 to 1, picks it in proportion, which leaves the sums of many rows unbiased.
    RowTarget targetOf(std::span<const double> amounts, double draw) const;
    template <class Sums>
    double weightOf(const Sums& sums) const {
        return kind_ == Kind::SquaredError ? sums[0] : std::accumulate(sums.begin(), sums.end(), 0.0);
    }

    Tally emptyTally() const { return {std::vector<double>(width_)}; }
    /// The group must have some weight.
    void answer(const Tally& tally, Leaf& leaf) const;
    /// All that a row loses in a leaf. For a value it keeps its digits, which a sum of prices would not.
    double ofRow(const RowTarget& row, const Leaf& leaf) const;
    /// The variance of one row's loss, where rows lose this much on average.
    double varianceOfRow(double meanLoss, double rows) const;

    /// What to take from each row's second amount, per unit of its first, so that sums of floats keep their digits.
    double originOf(const Tally& tally) const {
        return kind_ == Kind::SquaredError ? tally.sums[1] / tally.sums[0] : 0;
    }
    /// Whether a sum says something of a group that has this much in it. Splitters leave the others out.
    bool matters(double sum) const { return kind_ == Kind::SquaredError || sum > 0; }

    /// Minus the loss or the impurity of both sides of a split, up to a constant. The sums are those that matter.
    template <std::size_t FixedWidth>
    float worthOf(const float* left, std::span<const float> total, Aim aim) const;

private:
    /// The weighted squared distance of a group's targets from their mean.
    double squaredErrorOf(const Tally& tally) const;

    Kind kind_;
    std::size_t width_;
    Spread spread_;
};

template <std::size_t FixedWidth>
float Loss::worthOf(const float* left, std::span<const float> total, Aim aim) const {
    constexpr float nearlyNothing = 1e-3F; // for an empty side
    const std::size_t width = FixedWidth > 0 ? FixedWidth : total.size();
    if (kind_ == Kind::SquaredError)
        return left[0] > 0 && left[0] < total[0] ? left[1] * left[1] * total[0] / (left[0] * (total[0] - left[0])) : 0;
    std::array<float, 2> weights{};
    std::array<float, 2> squares{};
    std::array<float, 2> largest{};
    for (std::size_t place = 0; place < width; ++place) {
        const std::array sides{left[place], total[place] - left[place]};
        for (const std::size_t side : {0, 1}) {
            weights[side] += sides[side];
            squares[side] += sides[side] * sides[side];
            largest[side] = std::max(largest[side], sides[side]);
        }
    }
    const float right = aim == Aim::Loss ? largest[0] + largest[1] : 0;
    if (aim == Aim::Loss && kind_ == Kind::Errors)
        return right;
    return right + squares[0] / std::max(weights[0], nearlyNothing) + squares[1] / std::max(weights[1], nearlyNothing);
}

} // namespace indt
