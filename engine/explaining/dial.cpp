#include "explaining/dial.h"

namespace indt {

Dial::Dial(const Schema& schema, const Matrix& features, std::size_t feature)
    : schema_(schema), features_(features), turned_(feature), slopes_(schema.features.size()) {
    slopes_[feature] = 1;
    if (feature < schema.inputs())
        letPairsFollow();
    for (const MissingMarker& marker : schema.missingMarkers)
        if (marker.column == feature)
            markers_.push_back(marker.value);
    std::ranges::sort(markers_);
}

Dial Dial::ofInput(const Schema& schema, const Matrix& features, const Matrix& inputs, std::size_t column) {
    Dial dial(schema, features, column);
    if (!schema.rotation)
        return dial;
    const Rotation& rotation = *schema.rotation;
    const std::size_t count = rotation.columns.size();
    const auto term = static_cast<std::size_t>(std::ranges::find(rotation.columns, column) - rotation.columns.begin());
    if (term == count)
        return dial;
    for (std::size_t component = 0; component < count; ++component)
        dial.slopes_[rotation.columns[component]] =
            rotation.loadings[component * count + term] / rotation.spreads[term].deviation;
    dial.letPairsFollow();
    dial.rotatedInput_ = inputs.columns[column];
    dial.inputMean_ = rotation.spreads[term].mean;
    return dial;
}

void Dial::letPairsFollow() {
    for (std::size_t feature = schema_.inputs(); feature < slopes_.size(); ++feature) {
        const ColumnPair& pair = *schema_.pairAt(feature);
        slopes_[feature] = slopes_[pair.first] + pair.factor * slopes_[pair.second];
    }
}

double Dial::offsetOf(std::size_t feature, Row row) const {
    if (rotatedInput_) {
        const double input = (*rotatedInput_)[row];
        return features_.at(row, feature) - slopes_[feature] * (std::isnan(input) ? inputMean_ : input);
    }
    if (feature == turned_)
        return 0;
    const ColumnPair& pair = *schema_.pairAt(feature);
    return pair.first == turned_ ? pair.factor * features_.at(row, pair.second) : features_.at(row, pair.first);
}

const Node& Dial::leafIfMissing(const Tree& tree, Row row) const {
    const Node* node = tree.nodes().data();
    while (!node->isLeaf())
        node = moves(node->test.feature()) ? &tree.nodes()[node->left + (node->test.missingLeft() ? 0 : 1)]
                                           : &tree.next(*node, schema_, features_, row);
    return *node;
}

} // namespace indt
