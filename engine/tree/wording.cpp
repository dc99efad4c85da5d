#include "tree/wording.h"

#include "base/text.h"
#include "tree/float_cuts.h"

#include <charconv>

namespace indt {
namespace {

/// XGBoost's "< 2008" is the cut 2007.99994, which a few digits would turn into a false "≤ 2008".
std::optional<std::string> strictBound(double cut, const ValueStyle& style, int digits) {
    constexpr int floatDigits = 9; // with more, the cut itself can be told from the float
    const std::optional<float> bound = digits <= floatDigits && !style.isTime() ? floatAboveCut(cut) : std::nullopt;
    if (!bound)
        return std::nullopt;
    const std::string text = roundedText(*bound, shortDigits);
    float written = 0;
    std::from_chars(text.data(), text.data() + text.size(), written);
    return written == *bound ? std::optional(valueText(*bound + 0.0, style, shortDigits)) : std::nullopt;
}

/// How many leading digits say nothing, since the values of this spread all have them. The first two are not counted.
int sharedDigits(const Spread& spread) {
    return static_cast<int>(std::log10(std::clamp(std::abs(spread.mean) / spread.deviation / 100, 1.0, 1e17)));
}

std::string conditionOn(const Feature& feature, const Test& test, bool yes, int digits) {
    if (test.kind() != Test::Kind::AtMost) {
        const std::vector<std::string> names = test.categoryNames(feature);
        return (yes ? "is " : "is not ") + (names.size() == 1 ? names.front() : "in {" + joined(names, ", ") + "}");
    }
    if (!feature.style.isTime())
        digits = std::max(digits, shortDigits + sharedDigits(feature.spread));
    if (const auto bound = strictBound(test.threshold(), feature.style, digits))
        return (yes ? "< " : "≥ ") + *bound;
    return (yes ? "≤ " : "> ") + thresholdText(test.threshold(), feature.style, digits);
}

} // namespace

TestWording describeTest(const Schema& schema, const Node& split, Branch branch, int digits) {
    const Test& test = split.test;
    const Feature& feature = schema.features[test.feature()];
    const bool yes = branch == Branch::Yes;
    if (test.kind() == Test::Kind::IsPresent && test.missingLeft()) // only a wrong reconstruction asks this
        return {feature.name, yes ? "is anything" : "is nothing"};
    if (test.kind() == Test::Kind::IsPresent)
        return {feature.name, yes ? "is present" : "is missing"};
    std::string condition = conditionOn(feature, test, yes, digits);
    if (feature.hasMissing && test.missingLeft() == yes)
        condition += " or missing";
    return {feature.name, condition};
}

std::string describeCondition(const Schema& schema, Condition condition) {
    Schema own{.features = {schema.features[condition.feature]}};
    own.features.front().sets = {condition.categories};
    condition.feature = 0;
    return describeTest(own, {.test = testOf(condition, own)}, Branch::Yes, typedDigits).whole();
}

std::string bracketed(const std::string& condition) {
    return condition.ends_with(" or missing") ? "(" + condition + ")" : condition;
}

std::string describePrediction(const Schema& schema, double prediction, int digits) {
    if (schema.task == Task::Classification)
        return schema.classes[static_cast<std::size_t>(prediction)];
    if (!schema.targetStyle.isTime())
        digits = std::max(digits, std::min(digits, shortDigits) + sharedDigits(schema.targetSpread));
    return valueText(prediction, schema.targetStyle, digits);
}

std::string describeClass(const Schema& schema, std::size_t label) {
    const std::string& name = schema.classes[label];
    const bool isNumber =
        name.find_first_not_of("0123456789.+-") == std::string::npos && std::ranges::any_of(name, isDigit);
    return isNumber ? shortened(schema.target, 60) + " = " + name : name;
}

std::string describeOutcome(const Schema& schema, std::size_t label) {
    static constexpr auto answers = std::to_array<std::pair<const char*, const char*>>(
        {{"yes", "no"}, {"true", "false"}, {"y", "n"}, {"t", "f"}, {"1", "0"}, {"1.0", "0.0"}});
    const std::vector<std::string>& classes = schema.classes;
    for (const auto& [yes, no] : answers) {
        if (classes.size() == 2 && sameLetters(classes[label], yes) && sameLetters(classes[1 - label], no))
            return schema.target;
        if (classes.size() == 2 && sameLetters(classes[label], no) && sameLetters(classes[1 - label], yes))
            return "not " + schema.target;
    }
    return describeClass(schema, label);
}

std::string describeLeaf(const Schema& schema, double value, int digits) {
    return schema.boosting ? (value < 0 ? "" : "+") + valueText(value, {}, digits)
                           : describePrediction(schema, value, digits);
}

std::string describeRole(const Schema& schema, std::size_t tree) {
    if (!schema.boosting || schema.task == Task::Regression)
        return {};
    return "adds to " + inQuotes(schema.classes[schema.boosting->treeClasses[tree]]);
}

std::string describeNode(const Schema& schema, const Node& node, int digits) {
    if (!node.isLeaf())
        return describeTest(schema, node, Branch::Yes, digits).whole();
    std::string text = describeLeaf(schema, node.value, digits);
    for (const Share& share : node.shares)
        if (share.label == node.label() && schema.hasSoftLeaves())
            text += " (" + percentText(share.probability) + ")";
    return text;
}

std::string describeInFull(const Schema& schema, const Node& node, int leastDigits) {
    const bool isTime = node.isLeaf() ? schema.targetStyle.isTime() && !schema.boosting
                                      : schema.features[node.test.feature()].style.isTime();
    if (isTime)
        return describeNode(schema, node, allDigits);
    const int digits = node.isLeaf() ? shortDigits : thresholdDigits;
    return describeNode(schema, node, std::max(digits, leastDigits));
}

std::vector<std::string> describePath(const Schema& schema, const Tree& tree, NodeIndex index, int digits) {
    std::vector<std::string> conditions;
    for (; index > 1; index /= 2)
        conditions.insert(
            conditions.begin(),
            describeTest(schema, *tree.find(index / 2), index % 2 == 0 ? Branch::Yes : Branch::No, digits).whole());
    return conditions;
}

int digitsToTellApart(double a, double b) {
    int digits = shortDigits;
    while (a != b && digits < allDigits && roundedText(a, digits) == roundedText(b, digits))
        ++digits;
    return digits;
}

std::vector<int> digitsAmongLeaves(const Tree& tree) {
    std::vector<double> values;
    for (const Node& node : tree.nodes())
        if (node.isLeaf())
            values.push_back(node.value);
    std::ranges::sort(values);
    std::vector<int> digits(tree.size(), shortDigits);
    for (const Node& node : tree.nodes()) {
        const auto tellFrom = [&](double other) {
            int& own = digits[tree.positionOf(node)];
            if (node.isLeaf() && std::abs(other - node.value) <= 1e-4 * std::abs(other)) // six digits part any others
                own = std::max(own, digitsToTellApart(node.value, other));
        };
        const auto [first, end] = std::equal_range(values.begin(), values.end(), node.value);
        if (first != values.begin())
            tellFrom(*(first - 1));
        if (end != values.end())
            tellFrom(*end);
    }
    return digits;
}

} // namespace indt
