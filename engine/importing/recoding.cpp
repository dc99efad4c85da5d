#include "importing/recoding.h"

#include "base/error.h"
#include "base/text.h"
#include "importing/name_finder.h"
#include "reading/cells/cells.h"

#include <set>

namespace indt {

std::size_t recode(ColumnRef data, std::vector<std::string> names) {
    std::set<std::string> distinct;
    for (std::string& name : names) {
        name = std::string(trimmed(name));
        if (!distinct.insert(name).second)
            throw Error("it has " + inQuotes(name) + " twice for " + inQuotes(data.column.name) +
                        ", with other blanks around it. Strip those, and train it again.");
    }
    const NameFinder finder = NameFinder::ofLabels(names);
    const std::set<std::string> spelt(data.column.categories.begin(), data.column.categories.end());
    std::set<std::size_t> met;
    std::vector<double> replacements;
    for (const std::string& name : data.column.categories) {
        std::optional<std::size_t> position = finder.find(name);
        // Each category keeps a place of its own, and the one that is spelt as the model's has the first claim.
        if (position &&
            ((names[*position] != name && spelt.contains(names[*position])) || !met.insert(*position).second))
            position.reset();
        replacements.push_back(static_cast<double>(position.value_or(names.size())));
        (position ? names[*position] : names.emplace_back()) = name;
    }
    data.values = mapped(data.values, replacements);
    data.column.categories = std::move(names);
    return met.size();
}

bool makeNumeric(ColumnRef data, DecimalMark decimal) {
    std::vector<double> numbers;
    for (const std::string& category : data.column.categories) {
        const auto number = parseNumber(category, {decimal});
        if (!number)
            return false;
        numbers.push_back(*number);
    }
    data.values = mapped(data.values, numbers);
    data.column.kind = ColumnKind::Numeric;
    data.column.categories.clear();
    return true;
}

void requireKnownTexts(const InputColumn& column, const std::vector<double>& values) {
    const auto isSpelt = [&](double value) { return std::isnan(value) || column.spellings.contains(value); };
    if (column.style != ValueStyle() && !std::ranges::all_of(values, isSpelt))
        throw Error("it takes categories in " + inQuotes(column.name) + ", which was read as " +
                    describe(column.style) + ". Read that column as text with {categorical}."_message);
}

void makeCategorical(ColumnRef data) {
    if (data.column.kind == ColumnKind::Categorical)
        return;
    requireKnownTexts(data.column, *data.values);
    const auto [distinct, ranks] = ranked(*data.values);
    const bool plain = data.column.style == ValueStyle();
    for (const double value : distinct)
        data.column.categories.push_back(plain ? valueText(value, {}) : data.column.spellings.at(value));
    data.column.style = {};
    data.column.kind = ColumnKind::Categorical;
    data.values = ranks;
}

void makeWholeCodes(ColumnRef data) {
    std::vector<double> codes = *data.values;
    for (double& code : codes)
        code = std::trunc(code) + 0.0; // which turns −0 into 0
    data.values = std::make_shared<const std::vector<double>>(std::move(codes));
    data.column.style = {};
    makeCategorical(data);
    data.column.style.wholeCodes = true;
}

bool holdsTruthValues(const InputColumn& column) {
    return std::ranges::all_of(column.categories, [](const std::string& category) {
        return sameLetters(category, "true") || sameLetters(category, "false");
    });
}

} // namespace indt
