#include "tree/wording.h"

#include "base/text.h"

namespace indt {

TestWording describeTest(const Schema& schema, const Node& split, Branch branch, int digits) {
    const Feature& feature = schema.features[split.feature];
    const bool yes = branch == Branch::Yes;
    if (split.value == presenceCut && split.missingLeft) // only a wrong reconstruction asks this
        return {feature.name, yes ? "is anything" : "is nothing"};
    if (split.value == presenceCut)
        return {feature.name, yes ? "is present" : "is missing"};
    std::string condition = feature.kind == ColumnKind::Numeric
                                ? (yes ? "≤ " : "> ") + thresholdText(split.value, feature.style, digits)
                                : (yes ? "is " : "is not ") + feature.categories[static_cast<std::size_t>(split.value)];
    if (feature.hasMissing && split.missingLeft == yes)
        condition += " or missing";
    return {feature.name, condition};
}

std::string describePrediction(const Schema& schema, double prediction, int digits) {
    return schema.task == Task::Regression ? valueText(prediction, schema.targetStyle, digits)
                                           : schema.classes[static_cast<std::size_t>(prediction)];
}

std::string describeNode(const Schema& schema, const Node& node, int digits) {
    if (!node.isLeaf())
        return describeTest(schema, node, Branch::Yes, digits).whole();
    std::string text = describePrediction(schema, node.value, digits);
    for (const Share& share : node.shares)
        if (share.label == node.value)
            text += " (" + percentText(share.probability) + ")";
    return text;
}

std::vector<std::string> describePath(const Schema& schema, const Tree& tree, NodeIndex index) {
    std::vector<std::string> conditions;
    for (; index > 1; index /= 2)
        conditions.insert(
            conditions.begin(),
            describeTest(schema, *tree.find(index / 2), index % 2 == 0 ? Branch::Yes : Branch::No).whole());
    return conditions;
}

int digitsToTellApart(double a, double b) {
    int digits = shortDigits;
    while (a != b && digits < allDigits && roundedText(a, digits) == roundedText(b, digits))
        ++digits;
    return digits;
}

} // namespace indt
