#include "implicit/codec.h"

#include "implicit/coordinates.h"
#include "tree/shares.h"

#include <algorithm>

namespace indt {
namespace {

/// A probability that an output gives is rounded, so that a pure leaf comes back pure and ties stay ties.
constexpr double nearlyCertain = 0.0025;
constexpr double probabilityPlaces = 1e4;

} // namespace

double ValueCode::presenceTarget() const {
    return grid_.size() > 1 ? spread_.standardise(grid_[grid_.size() - 2]) + 1 : 0;
}

double ValueCode::encode(double value) const {
    if (kind_ == Kind::Probability)
        return value;
    return value == presenceCut ? presenceTarget() : spread_.standardise(value);
}

double ValueCode::decode(double output) const {
    if (!std::isfinite(output))
        output = 0;
    if (kind_ == Kind::Probability) {
        const double probability = std::clamp(output, 0.0, 1.0);
        if (!grid_.empty())
            return grid_[nearestIndex(grid_, probability)];
        if (std::min(probability, 1 - probability) <= nearlyCertain)
            return std::round(probability);
        return std::round(probability * probabilityPlaces) / probabilityPlaces;
    }
    const bool hasPresence = !grid_.empty() && grid_.back() == presenceCut;
    if (hasPresence && (grid_.size() == 1 || output > presenceTarget() - 0.5))
        return presenceCut;
    constexpr double largest = std::numeric_limits<double>::max();
    const double value = std::clamp(spread_.restore(output), -largest, largest);
    return kind_ == Kind::Standardised ? value
                                       : grid_[nearestIndex(grid_.first(grid_.size() - (hasPresence ? 1 : 0)), value)];
}

Codec::Codec(const Schema& schema, const NetworkSpec& spec)
    : schema_(schema), spec_(spec), secondLabels_(schema.features.size()),
      leafCode_(schema.hasValueLeaves() ? ValueCode::Kind::Standardised : ValueCode::Kind::Probability,
                schema.hasValueLeaves() ? schema.leafLevels : schema.probabilityLevels, schema.leafSpread()) {
    const auto count = static_cast<int>(schema.features.size());
    for (int index = 0; index < count; ++index) {
        const Feature& feature = schema.features[index];
        using Kind = ValueCode::Kind;
        const Kind kind = feature.kind == ColumnKind::Numeric ? Kind::Standardised : Kind::StandardisedToGrid;
        thresholdCodes_.emplace_back(kind, feature.cuts, feature.spread);
        choices_.push_back({index, false, !feature.cuts.empty()});
    }
    for (int index = 0; index < count; ++index)
        if (schema.features[index].hasMissing) {
            secondLabels_[index] = static_cast<std::uint32_t>(choices_.size());
            choices_.push_back({index, true, !schema.features[index].cuts.empty()});
        }
    choices_.emplace_back();
}

std::size_t Codec::coordinateSize() const {
    return indt::coordinateSize(spec_.coordinates, spec_.depth);
}

siren::Shape Codec::shape(Head head) const {
    const bool oneLeafOutput = speaksWords(LeafHead) || schema_.hasValueLeaves();
    const std::size_t perClass = schema_.leafKind() == LeafKind::ClassAndProbabilities ? 2 : 1;
    const PerHead<std::size_t> outputs{choices_.size(), 1, oneLeafOutput ? 1 : perClass * schema_.classes.size()};
    return {coordinateSize() + static_cast<std::size_t>(spec_.placeBits[head]), spec_.width,
            givesBits(head) ? static_cast<std::size_t>(spec_.wordBits[head]) : outputs[head], spec_.omega};
}

siren::Objective Codec::objective(Head head) const {
    if (givesBits(head))
        return siren::Objective::SquaredHinge;
    const bool oneHotLeaves = schema_.leafKind() == LeafKind::Class;
    return head == FeatureHead || (head == LeafHead && oneHotLeaves) ? siren::Objective::CrossEntropy
                                                                     : siren::Objective::SquaredError;
}

bool Codec::speaksWords(Head head) const {
    if (spec_.recipe != Recipe::Exact || head == FeatureHead)
        return false;
    return head == ThresholdHead || schema_.hasValueLeaves() || spec_.listsShares;
}

void Codec::appendInputs(Head head, Address address, std::vector<float>& inputs) const {
    appendCoordinate(spec_.coordinates, address.index, spec_.depth, inputs);
    appendBits(address.place, spec_.placeBits[head], inputs);
}

std::uint32_t Codec::labelOf(const Node& node) const {
    if (node.isLeaf())
        return static_cast<std::uint32_t>(choices_.size() - 1);
    const int feature = node.test.feature();
    return node.test.missingLeft() ? secondLabels_[feature] : static_cast<std::uint32_t>(feature);
}

std::vector<double> Codec::outputsPerClass(const Node& leaf) const {
    const std::size_t classes = schema_.classes.size();
    std::vector<double> outputs = probabilitiesOf(leaf, classes);
    if (schema_.leafKind() == LeafKind::ClassAndProbabilities) {
        outputs.resize(2 * classes);
        outputs[classes + leaf.label()] = 1;
    }
    return outputs;
}

Test Codec::testOf(const Choice& choice) const {
    if (choice.feature == Test::noFeature)
        return {};
    return Test::atCut(schema_, choice.feature, schema_.features[choice.feature].cuts.front(), choice.missingLeft);
}

} // namespace indt
