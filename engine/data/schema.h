#pragma once

#include "data/boosting.h"
#include "data/column_pair.h"
#include "data/value_style.h"

#include <span>
#include <string>

namespace indt {

enum class Vote { Majority, Soft };

/// What a leaf holds.
enum class LeafKind {
    Class,
    Probabilities, ///< its class is the likeliest
    /// Both, in a model of one tree. Class weights, or a forest to follow, may choose a class that is not the
    /// likeliest.
    ClassAndProbabilities,
    Value
};

/// How a grid lists the test that parts present values from missing ones.
constexpr double presenceCut = infinity;

/// Category numbers, ascending.
using CategorySet = std::vector<std::uint32_t>;

/// What a split can test: an input column, the principal component that stands in its place, or a pair of those.
struct Feature {
    std::string name;
    ColumnKind kind = ColumnKind::Numeric;
    std::vector<std::string> categories;
    std::vector<double> cuts; ///< ascending thresholds or category numbers, ending in `presenceCut` if `hasMissing`
    bool hasMissing = false;  ///< among the training rows
    Spread spread;
    ValueStyle style;
    /// Those that an imported model or a small tree tests. If there are any, a cut is a position in this list, not a
    /// category.
    std::vector<CategorySet> sets;

    /// A threshold may also lie between two cuts: the column has more values than a grid has room for, or a small
    /// tree may choose a rounder number.
    bool thresholdsBetweenCuts = false;

    /// What a category test can choose from.
    std::size_t categoryTests() const { return sets.empty() ? categories.size() : sets.size(); }
    std::size_t finiteCuts() const { return cuts.size() - (!cuts.empty() && cuts.back() == presenceCut ? 1 : 0); }
};

/// A number that an imported model takes for a missing value in one column.
struct MissingMarker {
    std::size_t column = 0;
    double value = 0;
};

/// All that decoding may know besides the weights. It is made from the training rows, never from a grown tree.
/// Only a small tree's sets of categories are its own.
///
/// A grid lists the thresholds or leaf values that trees are likeliest to hold, which networks then spell in one word.
/// It does not limit what a tree that is grown here can hold.
struct Schema {
    std::vector<Feature> features;
    std::optional<Rotation> rotation;
    Task task = Task::Classification;
    Vote vote = Vote::Majority;
    std::string target;
    std::vector<std::string> classes;
    std::vector<double> leafLevels; ///< the ascending grid of leaves that hold a value
    /// Those of an imported forest, ascending. An output per class is read as the nearest.
    std::vector<double> probabilityLevels;
    Spread targetSpread;
    ValueStyle targetStyle;
    std::optional<Boosting> boosting;
    std::vector<MissingMarker> missingMarkers; ///< in the order of their columns
    /// A leaf may hold any value from the first level to the last. Otherwise it holds one of the levels.
    bool leavesBetweenLevels = false;
    bool probabilitiesBesideClass = false; ///< see `LeafKind::ClassAndProbabilities`
    std::vector<ColumnPair> pairs;         ///< the last so many features

    /// The number of features that are not pairs.
    std::size_t inputs() const { return features.size() - pairs.size(); }
    /// Null for any other feature.
    const ColumnPair* pairAt(std::size_t feature) const {
        return feature < inputs() ? nullptr : &pairs[feature - inputs()];
    }

    LeafKind leafKind() const {
        if (task == Task::Regression || boosting)
            return LeafKind::Value;
        if (vote == Vote::Soft)
            return LeafKind::Probabilities;
        return probabilitiesBesideClass ? LeafKind::ClassAndProbabilities : LeafKind::Class;
    }
    bool hasSoftLeaves() const { return leafKind() == LeafKind::Probabilities; }
    bool hasProbabilities() const { return hasSoftLeaves() || leafKind() == LeafKind::ClassAndProbabilities; }
    bool hasValueLeaves() const { return leafKind() == LeafKind::Value; }
    /// The scale on which leaves' values differ.
    const Spread& leafSpread() const { return boosting ? boosting->leafSpread : targetSpread; }
    /// The inputs as the trees see them.
    Matrix featuresOf(const Matrix& inputs, const JobControl& control = {}) const;
};

/// The position in an ascending, non-empty grid of the value nearest to `value`.
std::size_t nearestIndex(std::span<const double> grid, double value);

} // namespace indt
