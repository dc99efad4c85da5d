#include "implicit/codec.h"

#include <algorithm>

namespace indt {
namespace {

ValueCode::Kind leafKind(const Schema& schema, Recipe recipe) {
    if (schema.task == Task::Classification)
        return ValueCode::Kind::Probability;
    return recipe == Recipe::Exact ? ValueCode::Kind::Cells : ValueCode::Kind::Standardised;
}

} // namespace

double ValueCode::presenceTarget() const {
    return grid_.size() > 1 ? spread_.standardise(grid_[grid_.size() - 2]) + 1 : 0;
}

double ValueCode::encode(double value) const {
    if (kind_ == Kind::Probability)
        return value;
    if (kind_ != Kind::Cells)
        return value == presenceCut ? presenceTarget() : spread_.standardise(value);
    const auto cut = static_cast<double>(std::lower_bound(grid_.begin(), grid_.end(), value) - grid_.begin());
    return 2 * (cut + 0.5) / static_cast<double>(grid_.size()) - 1;
}

double ValueCode::decode(double output) const {
    if (!std::isfinite(output))
        output = 0;
    if (kind_ == Kind::Cells) {
        const auto cells = static_cast<double>(grid_.size());
        return grid_[static_cast<std::size_t>(std::clamp(cells * (output + 1) / 2, 0.0, cells - 1))];
    }
    if (kind_ == Kind::Probability) { // rounded, so that a pure leaf comes back pure and ties stay ties
        constexpr double nearEnough = shareTolerance / 2;
        const double probability = std::clamp(output, 0.0, 1.0);
        if (grid_.empty() && std::min(probability, 1 - probability) <= nearEnough)
            return std::round(probability);
        return grid_.empty() ? std::round(probability * 1e4) / 1e4 : grid_[nearestIndex(grid_, probability)];
    }
    const bool hasPresence = !grid_.empty() && grid_.back() == presenceCut;
    if (hasPresence && (grid_.size() == 1 || output > presenceTarget() - 0.5))
        return presenceCut;
    constexpr double largest = std::numeric_limits<double>::max();
    const double value = std::clamp(spread_.restore(output), -largest, largest);
    return kind_ == Kind::Standardised ? value
                                       : grid_[nearestIndex(grid_.first(grid_.size() - (hasPresence ? 1 : 0)), value)];
}

bool ValueCode::holds(double output, double value, double slack) const {
    if (kind_ == Kind::Probability)
        return std::abs(decode(output) - value) <= shareTolerance * (1 - 2 * slack);
    if (slack == 0 || kind_ != Kind::Cells)
        return decode(output) == value;
    const double margin = 2 * slack / static_cast<double>(grid_.size());
    return decode(output - margin) == value && decode(output + margin) == value;
}

Codec::Codec(const Schema& schema, const NetworkSpec& spec)
    : schema_(schema), spec_(spec), secondLabels_(schema.features.size()),
      leafCode_(leafKind(schema, spec.recipe), schema.leafLevels, schema.targetSpread) {
    const auto count = static_cast<int>(schema.features.size());
    for (int index = 0; index < count; ++index) {
        const Feature& feature = schema.features[index];
        using Kind = ValueCode::Kind;
        const Kind standardised = feature.kind == ColumnKind::Numeric ? Kind::Standardised : Kind::StandardisedToGrid;
        thresholdCodes_.emplace_back(spec.recipe == Recipe::Exact ? Kind::Cells : standardised, feature.cuts,
                                     feature.spread);
        choices_.push_back({index, false, !feature.cuts.empty()});
    }
    for (int index = 0; index < count; ++index)
        if (schema.features[index].hasMissing) {
            secondLabels_[index] = static_cast<std::uint32_t>(choices_.size());
            choices_.push_back({index, true, !schema.features[index].cuts.empty()});
        }
    choices_.emplace_back();
}

siren::Shape Codec::shape(Head head) const {
    const PerHead<std::size_t> outputs{choices_.size(), 1, std::max<std::size_t>(schema_.classes.size(), 1)};
    return {static_cast<std::size_t>(spec_.depth) + 1, spec_.width, outputs[head], spec_.omega};
}

siren::Objective Codec::objective(Head head) const {
    const bool oneHotLeaves = schema_.task == Task::Classification && schema_.vote == Vote::Majority;
    return head == FeatureHead || (head == LeafHead && oneHotLeaves) ? siren::Objective::CrossEntropy
                                                                     : siren::Objective::SquaredError;
}

void Codec::appendCoordinate(NodeIndex index, std::vector<float>& inputs) const {
    for (int bit = spec_.depth; bit >= 0; --bit)
        inputs.push_back(static_cast<float>(index >> static_cast<unsigned>(bit) & 1U));
}

std::uint32_t Codec::labelOf(const Node& node) const {
    if (node.isLeaf())
        return static_cast<std::uint32_t>(choices_.size() - 1);
    return node.missingLeft ? secondLabels_[node.feature] : static_cast<std::uint32_t>(node.feature);
}

} // namespace indt
