#include "workflow/pinning.h"

#include "base/text.h"
#include "induction/advisor.h"
#include "reading/cells/cells.h"
#include "reading/columns/column_names.h"
#include "reading/columns/new_rows.h"

namespace indt {
namespace {

constexpr std::string_view leafWord = "leaf";
constexpr std::string_view atMostSign = "≤";
constexpr std::string_view orMissing = " or missing";
constexpr std::string_view isPresentWords = " is present";

std::string withBackslashes(std::string_view text, std::string_view marks) {
    std::string written;
    for (const char c : text) {
        if (c == '\\' || c == '\n' || marks.find(c) != std::string_view::npos)
            written += '\\';
        written += c == '\n' ? 'n' : c;
    }
    if (written.ends_with(orMissing.substr(1)))
        written.insert(written.size() - 1, 1, '\\');
    return written;
}

std::string withoutBackslashes(std::string_view written) {
    std::string text;
    written = trimmed(written);
    for (std::size_t at = 0; at < written.size(); ++at) {
        const bool isPlain = written[at] == '\\' && at + 1 < written.size();
        at += isPlain ? 1 : 0;
        text += isPlain && written[at] == 'n' ? '\n' : written[at];
    }
    return text;
}

/// Where the text has this mark without a backslash before it.
std::vector<std::size_t> placesOfMark(std::string_view text, char mark) {
    std::vector<std::size_t> places;
    for (std::size_t at = 0; at < text.size(); at += text[at] == '\\' ? 2 : 1)
        if (text[at] == mark)
            places.push_back(at);
    return places;
}

/// One way to take a pin's text apart. A column's name may itself hold a sign, so there can be several.
struct PinParts {
    std::string column;
    Condition::Kind kind;
    std::string_view value;
};

std::vector<PinParts> waysToRead(std::string_view text) {
    std::vector<PinParts> ways;
    const std::vector<std::size_t> lessSigns = placesOfMark(text, '<');
    for (const std::size_t sign : placesOfMark(text, '=')) {
        const bool isAtMost = std::ranges::binary_search(lessSigns, sign - 1);
        ways.push_back({withoutBackslashes(text.substr(0, isAtMost ? sign - 1 : sign)),
                        isAtMost ? Condition::Kind::AtMost : Condition::Kind::InSet, text.substr(sign + 1)});
    }
    if (const std::size_t sign = text.rfind(atMostSign); sign != std::string_view::npos) // as the rules write it
        ways.push_back(
            {withoutBackslashes(text.substr(0, sign)), Condition::Kind::AtMost, text.substr(sign + atMostSign.size())});
    if (text.ends_with(isPresentWords))
        ways.push_back(
            {withoutBackslashes(text.substr(0, text.size() - isPresentWords.size())), Condition::Kind::IsPresent});
    return ways;
}

std::vector<std::string> featureNamesOf(const Schema& schema) {
    std::vector<std::string> names;
    for (const Feature& feature : schema.features)
        names.push_back(feature.name);
    return names;
}

/// "a + 2.5 × b" or "a − b", as a tree writes it.
std::optional<ColumnPair> pairNamed(const std::string& name, const Schema& schema) {
    constexpr std::string_view times = " × ";
    const auto mayBePaired = [&](std::size_t column) { return mayBeRounded(schema.features[column]); };
    for (std::size_t first = 0; first < schema.inputs(); ++first)
        for (const auto& [sign, factor] : {std::pair{" + ", 1.0}, {" − ", -1.0}}) {
            const std::string start = schema.features[first].name + sign;
            if (!name.starts_with(start) || !mayBePaired(first))
                continue;
            const std::string rest = name.substr(start.size());
            const std::size_t end = rest.find(times);
            const double size = end == std::string::npos ? 0 : parseNumber(rest.substr(0, end), {}).value_or(0);
            const std::string other = size > 0 ? rest.substr(end + times.size()) : rest;
            for (std::size_t second = 0; second < schema.inputs(); ++second)
                if (schema.features[second].name == other && second != first && mayBePaired(second))
                    return ColumnPair{first, second, size > 0 ? factor * size : factor};
        }
    return std::nullopt;
}

CategorySet categoriesNamed(std::string_view list, const Feature& feature) {
    std::vector<std::size_t> ends = placesOfMark(list, '|');
    ends.push_back(list.size());
    std::set<std::uint32_t> categories;
    std::size_t start = 0;
    for (const std::size_t end : ends) {
        const std::string name = withoutBackslashes(list.substr(start, end - start));
        const std::vector<std::size_t> matches = matchingColumns(feature.categories, name);
        if (matches.size() != 1)
            throw Error(inQuotes(name) + " is not a category of " + inQuotes(feature.name) +
                        ". Give some of: " + choicesText(feature.categories) + ".");
        categories.insert(static_cast<std::uint32_t>(matches.front()));
        start = end + 1;
    }
    return {categories.begin(), categories.end()};
}

Condition conditionFrom(PinParts parts, int column, const TrainedForest& basis) {
    const Feature& feature = basis.schema.features[column];
    Condition condition{.feature = column, .kind = parts.kind, .missingLeft = parts.value.ends_with(orMissing)};
    if (condition.missingLeft)
        parts.value.remove_suffix(orMissing.size());
    const std::string name = inQuotes(feature.name);
    if ((condition.missingLeft || parts.kind == Condition::Kind::IsPresent) && !feature.hasMissing)
        throw Error("no training row is missing " + name + ". Leave out what it says of missing values.");
    if (parts.kind == Condition::Kind::AtMost && feature.kind != ColumnKind::Numeric)
        throw Error(name + " holds categories. Name some, as in COLUMN=A|B.");
    if (parts.kind == Condition::Kind::InSet && feature.kind == ColumnKind::Numeric)
        throw Error(name + " holds numbers. Give a threshold, as in COLUMN<=NUMBER.");
    if (parts.kind == Condition::Kind::AtMost)
        condition.threshold = typedThreshold(std::string(parts.value), basis, column);
    if (parts.kind == Condition::Kind::InSet)
        condition.categories = categoriesNamed(parts.value, feature);
    return condition;
}

Condition conditionFrom(const Pin& pin, const TrainedForest& basis) {
    const std::vector<std::string> names = featureNamesOf(basis.schema);
    const std::vector<PinParts> ways = waysToRead(pin.test);
    for (const PinParts& parts : ways)
        if (const std::vector<std::size_t> matches = matchingColumns(names, parts.column); matches.size() == 1)
            return conditionFrom(parts, static_cast<int>(matches.front()), basis);
    if (ways.empty())
        throw Error("it is no test. Write COLUMN<=NUMBER, COLUMN=A|B or leaf. The rows above a threshold take the "
                    "\"no\" branch.");
    if (ways.front().column.ends_with('>') || ways.front().column.ends_with('!'))
        throw Error("a test says which rows take the \"yes\" branch, by <= or =. The others take the \"no\" branch.");
    throw Error(inQuotes(ways.front().column) + " is not a column that trees test. Give one of: " + choicesText(names) +
                ".");
}

void requireRoomFor(const Pin& pin, const Pins& pins, const InductionOptions& options) {
    for (const NodeIndex leaf : pins.leaves)
        if (isUnder(pin.node / 2, leaf))
            throw Error("it lies below node " + std::to_string(leaf) +
                        ", which is pinned as a leaf. Drop one of them.");
    const int levels = depthOf(pin.node) + (pins.tests.contains(pin.node) ? 1 : 0);
    if (levels > options.maxDepth.value_or(limits::depth))
        throw Error("it needs a depth of " + std::to_string(levels) +
                    ". Raise {max-depth}, or pin a higher node."_message);
    if (const std::size_t leaves = pins.neededSplits().size() + 1; options.maxLeaves && leaves > options.size().leaves)
        throw Error("the pins need " + counted(leaves, "leaf", "leaves") +
                    ". Raise {max-leaves}, or pin fewer nodes."_message);
}

/// Below a free split it can only be said that all the rows would not be enough.
void requireRowsFor(NodeIndex node, const Problem& problem) {
    const Condition& condition = problem.pins.tests.at(node);
    const Rows rows = Advisor(problem).rowsAt(problem.pins.tests, problem.pins.fixesRowsOf(node) ? node : 1);
    const auto passes = [&](Row row) {
        return condition.passes(problem.features.at(problem.rows[row], condition.feature));
    };
    const auto yesRows = static_cast<std::size_t>(std::ranges::count_if(rows, passes));
    if (const std::string shortage = shortageOf(yesRows, rows.size() - yesRows, problem.objective.minLeaf);
        !shortage.empty())
        throw Error("it " + shortage +
                    (yesRows == 0 || yesRows == rows.size() ? Message(". Pin another test.")
                                                            : ". Pin another test, or lower {min-leaf}."_message));
}

} // namespace

std::vector<ColumnPair> pairsNamedBy(std::span<const Pin> pins, const Schema& schema) {
    const std::vector<std::string> names = featureNamesOf(schema);
    std::vector<ColumnPair> pairs;
    for (const Pin& pin : pins)
        for (const PinParts& parts : waysToRead(pin.test)) {
            const auto pair =
                matchingColumns(names, parts.column).empty() ? pairNamed(parts.column, schema) : std::nullopt;
            if (pair && std::ranges::count(pairs, *pair) == 0 && pairs.size() < limits::pairs)
                pairs.push_back(*pair);
        }
    return pairs;
}

void addPinsTo(Problem& problem, const TrainedForest& basis, const InductionOptions& options) {
    if (options.pins.empty())
        return;
    const auto forEachPin = [&](const std::function<void(const Pin&)>& check) {
        for (const Pin& pin : options.pins)
            try {
                check(pin);
            } catch (const Error& error) {
                throw Error({basis.data->source}, "the pin " + inQuotes(std::to_string(pin.node) + ":" + pin.test) +
                                                      " cannot hold: " + error.message());
            }
    };
    Pins& pins = problem.pins;
    Schema schema = *problem.schema;
    forEachPin([&](const Pin& pin) {
        if (pins.has(pin.node))
            throw Error("that node has another pin. Give it one.");
        if (pin.test == leafWord) {
            pins.leaves.insert(pin.node);
            return;
        }
        const Condition& condition = pins.tests[pin.node] = conditionFrom(pin, basis);
        const auto isForbidden = [&](std::size_t column) {
            return schema.features[column].cuts.empty() && !basis.schema.features[column].cuts.empty();
        };
        const ColumnPair* pair = schema.pairAt(condition.feature);
        if (pair != nullptr ? isForbidden(pair->first) || isForbidden(pair->second) : isForbidden(condition.feature))
            throw Error("{forbid} names its column. Drop one of them."_message);
        addToGrid(schema.features[condition.feature], condition);
    });
    forEachPin([&](const Pin& pin) {
        requireRoomFor(pin, pins, options);
        if (pins.tests.contains(pin.node))
            requireRowsFor(pin.node, problem);
        else if (pin.node > 1 &&
                 std::ranges::all_of(schema.features, [](const Feature& own) { return own.cuts.empty(); }))
            throw Error("no column can be tested above it.");
    });
    problem.schema = std::make_shared<const Schema>(std::move(schema));
}

std::vector<Pin> pinsOf(const Tree& tree, const TrainedForest& basis, const std::set<NodeIndex>& nodes) {
    std::vector<Pin> pins;
    for (const NodeIndex index : nodes) {
        const Node& node = *tree.find(index);
        if (node.isLeaf()) {
            pins.push_back({index, std::string(leafWord)});
            continue;
        }
        const Feature& feature = basis.schema.features[node.test.feature()];
        std::vector<std::string> names = node.test.categoryNames(feature);
        for (std::string& name : names)
            name = withBackslashes(name, "|");
        std::string text = withBackslashes(feature.name, "<=");
        if (node.test.kind() == Test::Kind::IsPresent)
            text += isPresentWords;
        else
            text += names.empty() ? "<=" + thresholdToType(node.test.threshold(), basis, node.test.feature())
                                  : "=" + joined(names, "|");
        if (node.test.missingLeft())
            text += orMissing;
        pins.push_back({index, text});
    }
    return pins;
}

double typedThreshold(const std::string& text, const TrainedForest& basis, int feature) {
    const Feature& column = basis.schema.features[feature];
    std::optional<double> value;
    if (!column.style.isTime()) {
        const auto withPoint = parseNumber(trimmed(text), {});
        const auto asInFile = parseNumber(trimmed(text), {basis.data->decimal, true});
        if (withPoint && asInFile && *withPoint != *asInFile)
            throw Error("With the data's decimal comma, " + inQuotes(text) + " has two meanings. Write " +
                        thresholdToType(*asInFile, basis, feature) + " or " +
                        thresholdToType(*withPoint, basis, feature) + ".");
        value = withPoint ? withPoint : asInFile;
    }
    if (!value && basis.schema.pairAt(feature) == nullptr) {
        std::vector<std::string> cells(basis.data->inputs.size());
        cells[feature] = text;
        try {
            value = readTypedRow(cells, *basis.data).values.at(0, feature);
        } catch (const Error&) { // whose remedy is for a row
        }
    }
    if (!value || !std::isfinite(*value))
        throw Error(inQuotes(column.name) + " holds " + describe(column.style) + ", and " + inQuotes(text) +
                    " is none. Correct the threshold.");
    return *value;
}

std::string thresholdToType(double threshold, const TrainedForest& basis, int feature) {
    if (const ValueStyle& style = basis.schema.features[feature].style; style.isTime())
        return thresholdText(threshold, style);
    std::string text = exactText(threshold);
    std::ranges::replace(text, '.', static_cast<char>(basis.data->decimal));
    return text;
}

std::string shortageOf(std::size_t yesRows, std::size_t noRows, std::size_t minLeaf) {
    if (std::min(yesRows, noRows) >= minLeaf)
        return {};
    return "leaves " + counted(std::min(yesRows, noRows), "training row") + " on its " +
           (yesRows < noRows ? "yes" : "no") + " side, and a leaf needs " + countText(minLeaf);
}

} // namespace indt
