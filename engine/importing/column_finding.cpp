#include "importing/column_finding.h"

#include "base/text.h"
#include "importing/name_finder.h"
#include "importing/recoding.h"

#include <set>

namespace indt {
namespace {

using Findings = std::vector<std::optional<FoundColumn>>;

bool hasNoName(const InputColumn& column) {
    return column.name == "column " + std::to_string(column.position + 1);
}

std::vector<FoundColumn> byPosition(const Dataset& data, ImportedModel& model) {
    const std::size_t count = model.inputs.size();
    if (count > data.inputs.size() || (count < data.inputs.size() && !model.mayTakeMoreInputs))
        throw Error(
            "it takes " + counted(count, "column") + ", but the data has " + countText(data.inputs.size()) +
            " besides the target. List those that it was trained on in {model-columns}, drop one with {ignore}, or add one with {keep}."_message);
    model.guesses.columnOrder = data.inputs.size() > 1;
    std::vector<FoundColumn> found;
    for (std::size_t at = 0; at < data.inputs.size(); ++at)
        found.push_back({at});
    return found;
}

/// "island_Biscoe", with the longest part before an underscore that names a column. R's model.matrix writes
/// "islandBiscoe".
std::optional<FoundColumn> asOneHot(const std::string& name, const NameFinder& columns) {
    constexpr std::size_t longestName = 1'000;
    for (std::size_t at = std::min(name.size(), longestName); at-- > 1;)
        if (name[at] == '_' || name[at] == '=')
            if (const auto column = columns.find(name.substr(0, at)))
                return FoundColumn{*column, name.substr(at + 1)};
    for (std::size_t at = std::min(name.size(), longestName); at-- > 1;)
        if (const auto column = columns.find(name.substr(0, at)))
            return FoundColumn{*column, name.substr(at), true};
    return std::nullopt;
}

/// A name may only look one-hot, as "bill_length" does beside a column "bill". Some input must name a value of the
/// column.
void dropFalseOneHots(const Dataset& data, Findings& findings) {
    std::map<std::size_t, NameFinder> values;
    std::set<std::size_t> confirmed;
    for (const auto& found : findings) {
        if (!found || !found->category)
            continue;
        // Without a separator, x1 beside a column x of numbers is more likely a column that the data lacks.
        if (found->glued && data.inputs[found->column].kind == ColumnKind::Numeric)
            continue;
        if (!values.contains(found->column)) {
            InputColumn column = data.inputs[found->column];
            Values cells = data.values.columns[found->column];
            makeCategorical({column, cells});
            values.emplace(found->column, NameFinder::ofLabels(column.categories));
        }
        if (values.at(found->column).find(*found->category))
            confirmed.insert(found->column);
    }
    for (auto& found : findings)
        if (found && found->category && !confirmed.contains(found->column))
            found.reset();
}

/// The inputs that, for all the model shows, were only ever 0 or 1.
std::vector<bool> binaryInputsOf(const ImportedModel& model) {
    std::vector<bool> binary;
    for (const ModelInput& input : model.inputs)
        binary.push_back(input.feature.kind == ColumnKind::Numeric && !model.rotation &&
                         std::ranges::all_of(input.seen, [](double seen) { return seen == 0 || seen == 1; }));
    for (const Tree& tree : model.trees)
        for (const Node& node : tree.nodes())
            if (!node.isLeaf() && !(node.test.cut() >= 0 && node.test.cut() < 1))
                binary[node.test.feature()] = false;
    return binary;
}

std::optional<FoundColumn> columnNamed(const std::string& name, bool mayBeOneHot, std::span<const NameFinder> finders) {
    // A ColumnTransformer puts its step's name first. Only its remainder, or a one-hot input, is surely not scaled.
    const std::size_t prefix = name.find("__");
    const std::string rest = prefix == std::string::npos ? name : name.substr(prefix + 2);
    for (const NameFinder& finder : finders)
        for (const std::string& text : {name, name.starts_with("remainder__") ? rest : name})
            if (const auto column = finder.find(text))
                return FoundColumn{*column};
    if (!mayBeOneHot)
        return std::nullopt;
    for (const std::string& text : {name, rest})
        for (const NameFinder& finder : finders)
            if (auto found = asOneHot(text, finder))
                return found;
    return std::nullopt;
}

Findings byName(const Dataset& data, const ImportedModel& model) {
    std::vector<std::string> names;
    std::vector<std::string> numbers; // as pandas calls the columns of a file without a header
    for (const InputColumn& input : data.inputs) {
        names.push_back(input.name);
        numbers.push_back(hasNoName(input) ? std::to_string(input.position) : input.name);
    }
    const std::array finders{NameFinder::ofColumns(names), NameFinder::ofColumns(numbers)};
    const std::vector<bool> isBinary = binaryInputsOf(model);
    Findings findings;
    for (std::size_t at = 0; at < model.inputs.size(); ++at)
        findings.push_back(columnNamed(model.inputs[at].feature.name, isBinary[at], finders));
    dropFalseOneHots(data, findings);
    return findings;
}

Error absenceOf(const std::string& name, const Dataset& data, const Findings& findings) {
    const NameFinder finder = NameFinder::ofColumns(data.fileColumns);
    std::optional<std::size_t> position = finder.find(name);
    if (const auto oneHot = asOneHot(name, finder); !position && oneHot && !oneHot->glued)
        position = oneHot->column;
    const auto isInput = [&](const InputColumn& input) { return input.position == position; };
    if (!position || std::ranges::any_of(data.inputs, isInput))
        return Error(
            "it takes the column " + inQuotes(name) +
            ", which the data does not have. Give the data that it was trained on, or {rename} a column."_message);
    const std::string takes = "it takes the column " + inQuotes(data.fileColumns[*position]);
    if (position != data.targetColumn.position)
        return Error(takes + ", which is ignored. Switch it on with {keep}."_message);
    std::vector<bool> used(data.inputs.size());
    for (const auto& found : findings)
        if (found)
            used[found->column] = true;
    const auto spare = static_cast<std::size_t>(std::ranges::find(used, false) - used.begin());
    return Error(takes + ", which is the target here. Choose the {target} that it predicts"_message +
                 (spare < used.size() ? ", perhaps " + inQuotes(data.inputs[spare].name) + "." : "."));
}

} // namespace

void offerGroupColumns(Dataset& data, const ImportedModel& model) {
    std::vector<GroupColumn> spare = data.groups;
    std::erase_if(spare, [&](const GroupColumn& group) {
        return group.renumbered || std::ranges::count(data.inputs, group.column.position, &InputColumn::position) > 0;
    });
    if (model.inputs.front().feature.name.empty() && model.inputs.size() != data.inputs.size() + spare.size())
        return;
    for (const GroupColumn& group : spare) {
        const auto place = std::ranges::upper_bound(data.inputs, group.column.position, {}, &InputColumn::position) -
                           data.inputs.begin();
        data.inputs.insert(data.inputs.begin() + place, group.column);
        data.values.columns.insert(data.values.columns.begin() + place, group.values);
    }
}

std::vector<FoundColumn> findColumns(const Dataset& data, ImportedModel& model) {
    if (model.inputs.front().feature.name.empty())
        return byPosition(data, model);
    const Findings findings = byName(data, model);
    const auto isFound = [](const auto& found) { return found.has_value(); };
    if (std::ranges::none_of(findings, isFound) && std::ranges::all_of(data.inputs, hasNoName) &&
        model.inputs.size() == data.inputs.size())
        return byPosition(data, model);

    std::vector<FoundColumn> columns;
    std::map<std::size_t, bool> isOneHot;
    for (std::size_t at = 0; at < findings.size(); ++at) {
        if (!findings[at])
            throw absenceOf(model.inputs[at].feature.name, data, findings);
        const FoundColumn& found = columns.emplace_back(*findings[at]);
        const auto [use, isFirst] = isOneHot.emplace(found.column, found.category.has_value());
        if (!isFirst && !(use->second && found.category))
            throw Error("several of its inputs could be the column " + inQuotes(data.inputs[found.column].name) +
                        ", such as " + inQuotes(model.inputs[at].feature.name) + ". Give the data a column for each.");
    }
    return columns;
}

std::vector<std::string> keepFoundColumns(Dataset& data, std::vector<FoundColumn>& found, bool inModelsOrder) {
    std::vector<std::size_t> order;
    for (const FoundColumn& input : found)
        order.push_back(input.column);
    if (!inModelsOrder)
        std::ranges::sort(order);
    order.erase(std::unique(order.begin(), order.end()), order.end());

    const std::vector<InputColumn> inputs = std::exchange(data.inputs, {});
    const Matrix values = std::exchange(data.values, {});
    std::map<std::size_t, std::size_t> places;
    for (const std::size_t column : order) {
        places[column] = data.inputs.size();
        data.inputs.push_back(inputs[column]);
        data.values.columns.push_back(values.columns[column]);
    }
    for (FoundColumn& input : found)
        input.column = places[input.column];
    std::vector<std::string> dropped;
    for (std::size_t column = 0; column < inputs.size(); ++column)
        if (!places.contains(column))
            dropped.push_back(inputs[column].name);
    return dropped;
}

} // namespace indt
