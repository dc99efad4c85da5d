#pragma once

#include "implicit/network_spec.h"
#include "tree/tree.h"

namespace indt {

/// Maps thresholds, or leaf values, to a network's output and back.
class ValueCode {
public:
    enum class Kind {
        Cells,              ///< the grid's k-th value is the centre of the k-th of equal cells in [-1, 1]
        Standardised,       ///< the paper's way: any real number
        StandardisedToGrid, ///< the same, for categories, where only the grid's values mean anything
        Probability
    };

    ValueCode(Kind kind, std::span<const double> grid, Spread spread) : kind_(kind), grid_(grid), spread_(spread) {}

    double encode(double value) const;
    /// Gives a valid value for any output, NaN included.
    double decode(double output) const;
    /// Whether the output, give or take `slack` cells, decodes to the value.
    bool holds(double output, double value, double slack) const;

private:
    /// Where the presence cut stands among standardised values: one deviation past the last real cut.
    double presenceTarget() const;

    Kind kind_;
    std::span<const double> grid_;
    Spread spread_;
};

/// What the networks' inputs and outputs mean, for one schema. The schema must outlive it.
class Codec {
public:
    /// An output of the feature network.
    struct Choice {
        int feature = Node::none;
        bool missingLeft = false;
        bool possible = true; ///< a column without cuts has an output, but cannot be split on
    };

    Codec(const Schema& schema, const NetworkSpec& spec);

    const Schema& schema() const { return schema_; }
    const NetworkSpec& spec() const { return spec_; }
    int depth() const { return spec_.depth; }
    siren::Shape shape(Head head) const;
    siren::Objective objective(Head head) const;

    void appendCoordinate(NodeIndex index, std::vector<float>& inputs) const;

    /// The columns in order, then a second class (missing goes left) for each with missing values, and "leaf" last.
    const std::vector<Choice>& choices() const { return choices_; }
    std::uint32_t labelOf(const Node& node) const;

    const ValueCode& thresholdCode(int feature) const { return thresholdCodes_[feature]; }
    const ValueCode& leafCode() const { return leafCode_; }

private:
    const Schema& schema_;
    NetworkSpec spec_;
    std::vector<Choice> choices_;
    std::vector<std::uint32_t> secondLabels_;
    std::vector<ValueCode> thresholdCodes_;
    ValueCode leafCode_;
};

} // namespace indt
