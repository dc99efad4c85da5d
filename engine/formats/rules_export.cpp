#include "base/text.h"
#include "formats/export.h"
#include "formats/threshold_digits.h"
#include "tree/wording.h"

#include <algorithm>

namespace indt {
namespace {

struct Condition {
    Test test;
    Branch branch;
    std::string text;
};

/// Whether every cell that meets the one condition meets the other. Only the cells at and just past their two cuts, and
/// a missing one, can tell.
bool implies(const Condition& one, const Condition& other, const Schema& schema) {
    const auto meets = [&](const Condition& condition, double cell) {
        return condition.test.passes(cell, schema.features[condition.test.feature()]) ==
               (condition.branch == Branch::Yes);
    };
    const double first = one.test.cut();
    const double second = other.test.cut();
    return one.test.feature() == other.test.feature() &&
           std::ranges::all_of(std::array{first, second, std::nextafter(first, infinity),
                                          std::nextafter(second, infinity), missingValue},
                               [&](double cell) { return !meets(one, cell) || meets(other, cell); });
}

class RuleWriter {
public:
    explicit RuleWriter(const ExportSelection& selection)
        : schema_(selection.schema), digits_(selection.run.forest->features),
          concise_(isSmallTree(selection.run.forest->origin)) {}

    void write(const Tree& tree, std::span<const RowCounts> counts, std::string& text) {
        leafDigits_ = digitsAmongLeaves(tree);
        write(tree, tree.nodes().front(), counts, text);
    }

private:
    void write(const Tree& tree, const Node& node, std::span<const RowCounts> counts, std::string& text) {
        if (node.isLeaf()) {
            text += conditions_.empty() ? "always" : "if " + joined(neededConditions(), " and ") + " then";
            const std::string subject = schema_.boosting ? "add " : schema_.target + " = ";
            text +=
                " " + singleLine(subject + describeInFull(schema_, node, leafDigits_[tree.positionOf(node)])) + "\n";
            // As a comment, which a program that reads the rules passes over.
            text += "#   " + singleLine(describeCounts(schema_, counts[tree.positionOf(node)], "training row")) + "\n";
            return;
        }
        const int digits = digits_.of(node.test);
        for (const Branch branch : {Branch::Yes, Branch::No}) {
            const std::string condition = singleLine(describeTest(schema_, node, branch, digits).whole());
            conditions_.push_back({node.test, branch, bracketed(condition)});
            write(tree, tree.nodes()[node.left + (branch == Branch::Yes ? 0 : 1)], counts, text);
            conditions_.pop_back();
        }
    }

    std::vector<std::string> neededConditions() const {
        std::vector<std::string> texts;
        for (auto condition = conditions_.begin(); condition != conditions_.end(); ++condition)
            if (!concise_ || std::none_of(condition + 1, conditions_.end(),
                                          [&](const Condition& later) { return implies(later, *condition, schema_); }))
                texts.push_back(condition->text);
        return texts;
    }

    const Schema& schema_;
    ThresholdDigits digits_;
    std::vector<int> leafDigits_;
    bool concise_; ///< a small tree is there to be read, so it drops a condition that a later one tightens
    std::vector<Condition> conditions_;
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
    text += "# Where neither branch mentions it, a missing value takes the \">\" or \"is not\" branch.\n";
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
        writer.write(tree, selection.countsOf(tree), text);
    }
    return text;
}

} // namespace indt
