#pragma once

#include "implicit/words.h"

namespace indt {

/// Maps thresholds, or leaf values, to a network's output and back, where they are not spelt in words.
class ValueCode {
public:
    enum class Kind {
        Standardised,       ///< the paper's way: any real number
        StandardisedToGrid, ///< the same, for categories, where only the grid's values mean anything
        Probability
    };

    ValueCode(Kind kind, std::span<const double> grid, Spread spread) : kind_(kind), grid_(grid), spread_(spread) {}

    double encode(double value) const;
    /// Gives a valid value for any output, NaN included.
    double decode(double output) const;

private:
    /// Where the presence cut stands among standardised values: one deviation past the last real cut.
    double presenceTarget() const;

    Kind kind_;
    std::span<const double> grid_;
    Spread spread_;
};

/// Where a network is read: a node, and a place among its words.
struct Address {
    NodeIndex index = 1;
    std::uint32_t place = 0;

    /// The hash fills a tree's pages about equally, and the words of one node go on pages that follow each other.
    std::size_t page(std::size_t pages) const {
        return pages == 1 ? 0 : (Random::mixed(index) % pages + place) % pages;
    }
};

/// What the networks' inputs and outputs mean, for one schema. The schema must outlive it.
class Codec {
public:
    /// An output of the feature network.
    struct Choice {
        int feature = Test::noFeature;
        bool missingLeft = false;
        bool possible = true; ///< a column without cuts has an output, but cannot be split on
    };

    Codec(const Schema& schema, const NetworkSpec& spec);

    const Schema& schema() const { return schema_; }
    const NetworkSpec& spec() const { return spec_; }
    int depth() const { return spec_.depth; }
    std::size_t coordinateSize() const;
    siren::Shape shape(Head head) const;
    siren::Objective objective(Head head) const;

    /// Whether the network's outputs are read as words. Otherwise it has a logit or a `ValueCode` per output.
    bool speaksWords(Head head) const;
    /// Whether it gives those words in binary.
    bool givesBits(Head head) const { return spec_.wordBits[head] > 0; }

    /// The node's coordinate, and then the place.
    void appendInputs(Head head, Address address, std::vector<float>& inputs) const;

    /// The columns in order, then a second class (missing goes left) for each with missing values, and "leaf" last.
    const std::vector<Choice>& choices() const { return choices_; }
    std::uint32_t labelOf(const Node& node) const;
    /// The test for that choice, with the first cut of its grid until the threshold network has been read.
    Test testOf(const Choice& choice) const;

    const ValueCode& valueCode(const Node& node) const {
        return node.isLeaf() ? leafCode_ : thresholdCodes_[node.test.feature()];
    }
    /// What a leaf network with an output per class should give: each class's probability. For a small tree as many
    /// outputs follow, with 1 for the leaf's own class.
    std::vector<double> outputsPerClass(const Node& leaf) const;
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
