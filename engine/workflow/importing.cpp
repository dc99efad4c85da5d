#include "workflow/importing.h"

#include "base/files.h"
#include "base/text.h"
#include "data/limits.h"
#include "data/schema_builder.h"
#include "reading/cells.h"
#include "reading/column_names.h"

#include <algorithm>
#include <map>
#include <set>

namespace indt {
namespace {

/// Renumbers a column so that the model's names come first, in the model's order. Returns how many the data has too.
std::size_t recode(InputColumn& column, Values& values, std::vector<std::string> names) {
    const auto keyOf = [](const std::string& name) { // "1.0" is the class 1
        const auto number = parseNumber(name, {});
        return number ? exactText(*number) : name;
    };
    std::map<std::string, std::size_t> positions;
    for (std::size_t position = 0; position < names.size(); ++position) {
        positions[names[position]] = position;
        positions.emplace(keyOf(names[position]), position);
    }
    const std::size_t known = names.size();
    std::vector<double> replacements;
    for (const std::string& name : column.categories) {
        const auto found = positions.contains(name) ? positions.find(name) : positions.find(keyOf(name));
        const std::size_t position = found != positions.end() ? found->second : names.size();
        names.resize(std::max(names.size(), position + 1));
        names[position] = name;
        replacements.push_back(static_cast<double>(position));
    }
    values = mapped(values, replacements);
    column.categories = std::move(names);
    return replacements.size() - (column.categories.size() - known);
}

/// Classes and codes such as 007 become the numbers that they spell. False if there is one that spells none.
bool makeNumeric(InputColumn& column, Values& values, DecimalMark decimal) {
    std::vector<double> numbers;
    for (const std::string& category : column.categories) {
        const auto number = parseNumber(category, {decimal});
        if (!number)
            return false;
        numbers.push_back(*number);
    }
    values = mapped(values, numbers);
    column.kind = ColumnKind::Numeric;
    column.categories.clear();
    return true;
}

void matchTarget(Dataset& data, const ImportedModel& ensemble) {
    InputColumn& target = data.targetColumn;
    const std::string name = inQuotes(target.name);
    if (ensemble.task == Task::Classification) {
        if (target.kind == ColumnKind::Numeric)
            throw Error("it is a classifier, but " + name +
                        " was read as numbers. Give {task classification}, or another {target}."_message);
        if (recode(target, data.target, ensemble.classes) == 0 || target.categories.size() > limits::classes)
            throw Error("its classes, such as " + inQuotes(ensemble.classes.front()) + ", are not those of " + name +
                        ". Give the {target} that it was trained on."_message);
    } else if (target.kind == ColumnKind::Categorical) {
        if (!makeNumeric(target, data.target, data.decimal))
            throw Error("it is a regressor, but " + name +
                        " holds text. Give the {target} that it was trained on."_message);
    }
}

void matchInputs(Dataset& data, const ImportedModel& ensemble) {
    std::size_t needed = 0;
    for (const Tree& tree : ensemble.trees)
        for (const Node& node : tree.nodes())
            needed = std::max(needed, static_cast<std::size_t>(node.feature) + 1);
    const std::size_t count = std::max(needed, ensemble.inputCount.value_or(data.inputs.size()));
    if (count != data.inputs.size() || ensemble.inputCount.value_or(count) != count)
        throw Error(
            "it takes " + counted(count, "column") + ", but the data has " + countText(data.inputs.size()) +
            " besides the target. Leave only the columns that it was trained on: drop one with {ignore}, or add one with {keep}."_message);
    for (std::size_t at = 0; at < count; ++at) {
        InputColumn& input = data.inputs[at];
        const InputColumn expected = ensemble.inputs.empty() ? InputColumn{input.name} : ensemble.inputs[at];
        if (nameKey(expected.name) != nameKey(input.name))
            throw Error("it expects the column " + inQuotes(expected.name) + " where the data has " +
                        inQuotes(input.name) + ". Put the columns in its order.");
        if (expected.kind == ColumnKind::Numeric && input.kind == ColumnKind::Categorical)
            makeNumeric(input, data.values.columns[at], data.decimal);
        if (expected.kind != input.kind)
            throw Error(input.kind == ColumnKind::Numeric
                            ? "it takes categories in " + inQuotes(input.name) +
                                  ". Read that column so with {categorical}."_message
                            : "it takes numbers, but " + inQuotes(input.name) +
                                  " holds text. Give the data as it was encoded for training.");
        if (input.kind == ColumnKind::Categorical)
            recode(input, data.values.columns[at], expected.categories);
    }
}

bool hasMixedLeaves(const Forest& forest) {
    return std::any_of(forest.begin(), forest.end(), [](const Tree& tree) {
        return std::any_of(tree.nodes().begin(), tree.nodes().end(),
                           [](const Node& node) { return node.shares.size() > 1; });
    });
}

/// The one place where a grid comes from trees: their thresholds are not among the data's cuts.
void takeTreesAndGrids(TrainedForest& forest, const ImportedModel& ensemble) {
    Schema& schema = forest.schema;
    std::vector<std::set<double>> cuts(schema.features.size());
    std::set<double> levels;
    for (const Tree& tree : ensemble.trees) {
        std::vector<Node> nodes = tree.nodes();
        for (Node& node : nodes)
            if (!node.isLeaf()) {
                cuts[node.feature].insert(node.value);
                schema.features[node.feature].hasMissing |= node.missingLeft;
            } else if (schema.task == Task::Regression) {
                levels.insert(node.value);
            } else if (schema.vote == Vote::Majority) {
                node.shares = std::vector<Share>();
            } else {
                for (const Share& share : node.shares)
                    levels.insert(share.probability);
                if (node.shares.size() < schema.classes.size())
                    levels.insert(0);
            }
        forest.trees.emplace_back(std::move(nodes));
    }
    for (std::size_t feature = 0; feature < cuts.size(); ++feature)
        schema.features[feature].cuts.assign(cuts[feature].begin(), cuts[feature].end());
    (schema.hasValueLeaves() ? schema.leafLevels : schema.probabilityLevels).assign(levels.begin(), levels.end());
}

} // namespace

Run adoptModel(const Dataset& data, const ImportedModel& ensemble, const std::string& source,
               const ForestOptions& options, const JobControl& control) {
    const Stopwatch watch;
    auto matched = std::make_shared<Dataset>(data);
    matchInputs(*matched, ensemble);
    matchTarget(*matched, ensemble);
    auto forest = std::make_shared<TrainedForest>();
    forest->data = matched;
    forest->origin = Origin::Imported;
    forest->importedFrom = source;
    forest->options = {.testFraction = options.testFraction,
                       .seed = options.seed,
                       .vote = hasMixedLeaves(ensemble.trees) ? Vote::Soft : options.vote};
    forest->split = splitRows(*matched, options.testFraction, options.seed);
    forest->features = rotated(matched->values, ensemble.rotation, control);
    forest->schema = makeSchema(*matched, forest->features, forest->split.training,
                                {ensemble.rotation, forest->options.vote}, control);
    takeTreesAndGrids(*forest, ensemble);
    forest->seconds = watch.seconds();
    return {forest};
}

Run importForest(const Dataset& data, const std::string& path, const ForestOptions& options,
                 const JobControl& control) {
    const std::string bytes = readFile(path, limits::fileBytes - 1);
    try {
        return adoptModel(data, readOnnx(bytes), path, options, control);
    } catch (const Malformed& error) {
        throw Error({path}, std::string("cannot be imported: ") + error.what() +
                                ". Convert a random forest, extra trees or a single tree with skl2onnx.");
    } catch (const Error& error) {
        throw Error({path}, "does not fit the data: " + error.message());
    }
}

} // namespace indt
