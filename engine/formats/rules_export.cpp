#include "base/text.h"
#include "formats/export.h"
#include "formats/threshold_digits.h"
#include "run/class_choices.h"
#include "tree/segments.h"
#include "tree/shares.h"
#include "tree/wording.h"

#include <algorithm>

namespace indt {
namespace {

class RuleWriter {
public:
    explicit RuleWriter(const ExportSelection& selection)
        : forest_(*selection.run.forest), schema_(selection.schema), digits_(forest_.features) {}

    /// A small tree is there to be read, so its rules have one condition per column and stand in order of risk.
    std::string rulesOf(const Tree& tree, std::vector<RowCounts> counts) {
        counts_ = std::move(counts);
        leafDigits_ = digitsAmongLeaves(tree);
        if (!isSmallTree(forest_.origin))
            return pathsBelow(tree, tree.nodes().front(), {});
        const SegmentStyle style{[this](const Test& test) { return digits_.of(test); }};
        const auto positive = positiveClassOf(forest_);
        std::string text;
        for (const Node* leaf : leavesByRisk(schema_, tree, positive)) {
            text += ruleFor(tree, *leaf, describeSegment(schema_, tree, leaf->index, style));
            if (const std::size_t label = positive.value_or(leaf->label()); followsProbabilities())
                text += "#   The forest gives " + inQuotes(schema_.classes[label]) + " a mean probability of " +
                        percentText(probabilitiesOf(*leaf, schema_.classes.size())[label]) + ".\n";
        }
        return text;
    }

private:
    bool followsProbabilities() const {
        return forest_.origin == Origin::Summary && forest_.search && schema_.task == Task::Classification;
    }

    std::string ruleFor(const Tree& tree, const Node& leaf, const std::string& conditions) const {
        const std::size_t at = tree.positionOf(leaf);
        const std::string answer =
            (schema_.boosting ? "add " : schema_.target + " = ") + describeInFull(schema_, leaf, leafDigits_[at]);
        // The rows stand in a comment, which a program that reads the rules passes over.
        return singleLine((conditions.empty() ? "always " : "if " + conditions + " then ") + answer) + "\n#   " +
               singleLine(describeCounts(schema_, counts_[at], "training row")) + "\n";
    }

    std::string pathsBelow(const Tree& tree, const Node& node, const std::string& conditions) {
        if (node.isLeaf())
            return ruleFor(tree, node, conditions);
        const int digits = digits_.of(node.test);
        std::string text;
        for (const Branch branch : {Branch::Yes, Branch::No})
            text += pathsBelow(tree, tree.nodes()[node.left + (branch == Branch::Yes ? 0 : 1)],
                               conditions + (conditions.empty() ? "" : " and ") +
                                   bracketed(describeTest(schema_, node, branch, digits).whole()));
        return text;
    }

    const TrainedForest& forest_;
    const Schema& schema_;
    ThresholdDigits digits_;
    std::vector<int> leafDigits_;
    std::vector<RowCounts> counts_;
};

std::string componentDefinitions(const Schema& schema, const Dataset& data) {
    const Rotation& rotation = *schema.rotation;
    const std::size_t size = rotation.columns.size();
    std::string text = "# A missing cell counts as its column's mean, so its z is 0.\n";
    if (std::any_of(data.inputs.begin(), data.inputs.end(),
                    [](const InputColumn& input) { return input.style.isTime(); }))
        text += "# A date counts as its seconds since 1970, and a time as its seconds since midnight.\n";
    for (std::size_t term = 0; term < size; ++term)
        text += "z" + std::to_string(term + 1) + " = (" + singleLine(data.inputs[rotation.columns[term]].name) + " - " +
                exactText(rotation.spreads[term].mean) + ") / " + exactText(rotation.spreads[term].deviation) + "\n";
    for (std::size_t component = 0; component < size; ++component) {
        std::vector<std::string> terms;
        for (std::size_t term = 0; term < size; ++term)
            terms.push_back(exactText(rotation.loadings[component * size + term]) + " * z" + std::to_string(term + 1));
        text += schema.features[rotation.columns[component]].name + " = " + joined(terms, " + ") + "\n";
    }
    return text;
}

std::string startDefinitions(const Schema& schema) {
    const std::vector<double>& start = schema.boosting->start;
    if (schema.task == Task::Regression)
        return "# The total starts at " + exactText(start.front()) + ".\n";
    std::string text;
    for (std::size_t label = 0; label < start.size(); ++label)
        text += "# The total of " + inQuotes(schema.classes[label]) + " starts at " + exactText(start[label]) + ".\n";
    return text;
}

} // namespace

std::string exportRules(const ExportSelection& selection) {
    const Schema& schema = selection.schema;
    const Origin origin = selection.run.forest->origin;
    std::string text = isSmallTree(origin) ? "# One rule fits each row.\n"
                                           : "# One rule of each tree fits a row. The forest predicts " +
                                                 selection.ensemble().description() + ".\n";
    if (const auto warning = selection.warning())
        text += "# " + *warning + "\n";
    if (origin == Origin::Summary)
        text += "# Its answer follows the forest. The figures below it are of the rows' true targets.\n";
    if (const std::string answers = sentenceOnAnswers(*selection.run.forest); !answers.empty())
        text += "# " + answers + "\n";
    if (const Dataset& data = *selection.run.forest->data; data.weights)
        text += "# Shares and means are weighted by " + inQuotes(data.fileColumns[data.weightPosition]) + ".\n";
    text += isSmallTree(origin)
                ? "# Where no rule mentions it, a missing value meets only a lone \">\" or \"is not\".\n"
                : "# Where neither branch mentions it, a missing value takes the \">\" or \"is not\" branch.\n";
    for (const auto& [column, marker] : schema.missingMarkers)
        text += "# In " + inQuotes(schema.features[column].name) + ", " + exactText(marker) + " counts as missing.\n";
    if (schema.boosting)
        text += startDefinitions(schema);
    if (schema.rotation)
        text += componentDefinitions(schema, *selection.run.forest->data);
    RuleWriter writer(selection);
    for (const Tree& tree : selection.trees) {
        text += "\nTree " + std::to_string(selection.numberOf(tree)) + "\n";
        if (const std::string role = describeRole(schema, selection.numberOf(tree) - 1); !role.empty())
            text += "# It " + role + ".\n";
        text += writer.rulesOf(tree, selection.countsOf(tree));
    }
    return text;
}

} // namespace indt
