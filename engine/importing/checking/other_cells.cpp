#include "base/text.h"
#include "compare/scores.h"
#include "data/rotation.h"
#include "importing/checking/trial.h"

#include <map>

namespace indt {
namespace {

/// Numbers that may stand for missing cells, each with the input that has most of it: 0, and heaps such as −999 at
/// either end of a column.
std::vector<std::pair<double, std::size_t>> likelyMarkers(const Pairing& pairing) {
    constexpr std::size_t mostMarkers = 6;
    std::map<double, std::pair<std::ptrdiff_t, std::size_t>> heaps;
    for (std::size_t input = 0; input < pairing.sources.size(); ++input) {
        const Values& numbers = pairing.sample.inputs.columns[input];
        if (!numbers)
            continue;
        const auto [low, high] = rangeOf(*numbers);
        // Among few rows, any column may have its highest value twice.
        const bool highMayMark = high >= 9 && pairing.takesNumbers(input) &&
                                 (numbers->size() >= fewRows || std::fmod(std::log10(high + 1), 1) == 0);
        for (const double value : {0.0, low < 0 ? low : 0, highMayMark ? high : 0})
            if (const auto count = std::ranges::count(*numbers, value); count > 1 && std::isfinite(value))
                heaps[value] = std::max(heaps[value], std::pair(count, input));
    }
    std::vector<std::pair<double, std::size_t>> markers;
    for (const auto& [value, heap] : heaps)
        markers.emplace_back(value, heap.second);
    const auto rank = [&](const auto& marker) {
        return std::pair(marker.first == 0 || marker.first <= -9, heaps[marker.first].first);
    };
    std::ranges::sort(markers, std::greater(), rank);
    markers.resize(std::min(markers.size(), mostMarkers));
    return markers;
}

/// LightGBM saves each input's range.
bool liesFarOutsideTraining(double value, const ModelInput& input) {
    if (input.feature.kind != ColumnKind::Numeric || input.seen.size() != 2 || value == 0)
        return false;
    const double width = input.seen[1] - input.seen[0];
    return (value <= -9 && input.seen[0] >= 0) ||
           (width > 0 && (value < input.seen[0] - width || value > input.seen[1] + 3 * width));
}

Message onMissingMarker(const Pairing& pairing, const Trial& trial) {
    for (const auto& [value, input] : likelyMarkers(pairing)) {
        ModelRows rows = trial.rows();
        for (std::size_t at = 0; at < pairing.sources.size(); ++at)
            if (rows.inputs.columns[at])
                rows = withChanged(std::move(rows), at, [marker = value](double number) {
                    return number == marker ? missingValue : number;
                });
        if (liesFarOutsideTraining(value, pairing.model.inputs[input]) ? trial.tolerates(rows) : trial.prefers(rows))
            return "it seems to have taken " + exactText(value) + " for a missing value, as in " +
                   inQuotes(pairing.columnOf(input)) +
                   (value == 0 ? ". XGBoost does that with a sparse matrix. Give " : ". Give ") +
                   Message(Mention{"model-missing", exactText(value)}) + ".";
    }
    return {};
}

/// The finite numbers of an input that takes numbers, and otherwise none.
std::vector<double> finiteNumbersOf(const Pairing& pairing, std::size_t input) {
    return pairing.takesNumbers(input) ? pairing.sample.finiteNumbersOf(input) : std::vector<double>();
}

/// A column of categories in the sample, and the model's inputs that follow from it.
struct CategoryUse {
    std::size_t column = 0;
    std::vector<std::size_t> inputs;
    bool hasMissing = false;
    std::vector<bool> known;            ///< to the model
    std::optional<std::size_t> unknown; ///< one of the data's that is not
    std::optional<std::size_t> lacking; ///< one of the model's that the data does not have
    std::size_t commonest = 0;
};

std::vector<CategoryUse> categoryUses(const Pairing& pairing) {
    std::map<std::size_t, CategoryUse> byColumn;
    for (std::size_t input = 0; input < pairing.sources.size(); ++input) {
        const InputSource& source = pairing.sources[input];
        const std::size_t count = pairing.forest.schema.features[source.column].categories.size();
        if (count == 0)
            continue;
        CategoryUse& use = byColumn[source.column];
        use.column = source.column;
        use.known.resize(count);
        std::fill_n(use.known.begin(), source.codes.size(), true);
        if (source.kind == InputSource::Kind::OneHot)
            use.known[source.category] = true;
        if (pairing.sample.inputs.columns[input])
            use.inputs.push_back(input);
    }
    std::vector<CategoryUse> uses;
    for (auto& [column, use] : byColumn) {
        std::vector<std::size_t> counts(use.known.size());
        for (const double cell : *pairing.forest.features.columns[column])
            if (cell >= 0)
                ++counts[static_cast<std::size_t>(cell)];
            else
                use.hasMissing = true;
        use.commonest = static_cast<std::size_t>(std::ranges::max_element(counts) - counts.begin());
        for (std::size_t category = counts.size(); category-- > 0;)
            if (use.known[category] == (counts[category] == 0))
                (use.known[category] ? use.lacking : use.unknown) = category;
        if (!use.inputs.empty())
            uses.push_back(std::move(use));
    }
    return uses;
}

/// The sample as the model would see it after a change to that column's cells.
ModelRows withCategories(ModelRows rows, const Pairing& pairing, const CategoryUse& use,
                         const std::function<double(double)>& change) {
    for (const std::size_t input : use.inputs) {
        std::vector<double> numbers;
        for (const Row row : rows.rows)
            numbers.push_back(pairing.sources[input].numberFor(change(pairing.forest.features.at(row, use.column))));
        rows.inputs.columns[input] = std::make_shared<const std::vector<double>>(std::move(numbers));
    }
    return rows;
}

std::string categoryOf(const Pairing& pairing, const CategoryUse& use, std::size_t category) {
    return inQuotes(pairing.forest.schema.features[use.column].categories[category]);
}

Message onUnknownCategories(const Pairing& pairing, const Trial& trial, std::span<const CategoryUse> uses) {
    for (const bool pooled : {true, false}) {
        ModelRows rows = trial.rows();
        Message cause;
        for (const CategoryUse& use : uses) {
            if (!use.unknown || (pooled && !use.lacking))
                continue;
            const double instead = pooled ? static_cast<double>(use.lacking.value_or(0)) : missingValue;
            rows = withCategories(std::move(rows), pairing, use, [&](double cell) {
                return cell >= 0 && !use.known[static_cast<std::size_t>(cell)] ? instead : cell;
            });
            cause = "categories of " + inQuotes(pairing.columnOf(use.inputs.front())) + " such as " +
                    categoryOf(pairing, use, use.unknown.value_or(0)) + " seem to have been " +
                    (pooled ? Message(categoryOf(pairing, use, use.lacking.value_or(0)) +
                                      " in training. Write them so in the data too.")
                            : "missing values in training. Add them to {missing}."_message);
        }
        if (!cause.empty() && trial.prefers(rows))
            return cause;
    }
    return {};
}

/// Some rows with their missing cells filled in, and a column for an example, with what it got.
struct FilledRows {
    ModelRows rows;
    std::string column;
    std::string filling;
};

/// A category that only the model has, such as "Unknown", or else the commonest.
FilledRows withCategoriesFilled(const Pairing& pairing, std::span<const CategoryUse> uses) {
    FilledRows filled{pairing.sample};
    for (const CategoryUse& use : uses) {
        if (!use.hasMissing)
            continue;
        const std::size_t category = use.lacking.value_or(use.commonest);
        const auto fill = [&](double cell) { return std::isnan(cell) ? static_cast<double>(category) : cell; };
        filled = {withCategories(std::move(filled.rows), pairing, use, fill), pairing.columnOf(use.inputs.front()),
                  categoryOf(pairing, use, category)};
    }
    return filled;
}

enum class Filling { Zero, Lowest, Median, Mean };

FilledRows withNumbersFilled(const Pairing& pairing, ModelRows rows, Filling filling) {
    const auto way = static_cast<std::size_t>(filling);
    FilledRows filled{std::move(rows), "", std::array{"0", "a low number", "a middle value", "the mean"}[way]};
    std::ptrdiff_t most = 0;
    for (std::size_t input = 0; input < pairing.sources.size(); ++input) {
        std::vector<double> present = finiteNumbersOf(pairing, input);
        const auto isMissing = [](double number) { return std::isnan(number); };
        const auto missing = present.empty() ? 0 : std::ranges::count_if(*filled.rows.inputs.columns[input], isMissing);
        if (missing == 0)
            continue;
        if (missing > most)
            std::tie(most, filled.column) = std::pair(missing, pairing.columnOf(input));
        std::ranges::nth_element(present, present.begin() + std::ssize(present) / 2);
        const double value = std::array{0.0, -infinity, present[present.size() / 2], statisticsOf(present).mean}[way];
        filled.rows = withChanged(std::move(filled.rows), input,
                                  [&](double number) { return isMissing(number) ? value : number; });
    }
    return filled;
}

Message onFilledCells(const Pairing& pairing, const Trial& trial, std::span<const CategoryUse> uses) {
    const auto causeIn = [&](const FilledRows& filled) {
        if (filled.column.empty() || !trial.prefers(filled.rows))
            return std::string();
        return "the missing cells of columns such as " + inQuotes(filled.column) +
               " seem to have been filled for training, with " + filled.filling + ". Fill them in the data too.";
    };
    const FilledRows categories = withCategoriesFilled(pairing, uses);
    std::string cause = causeIn(categories);
    for (const Filling filling : {Filling::Zero, Filling::Lowest, Filling::Median, Filling::Mean}) {
        if (cause.empty())
            cause = causeIn(withNumbersFilled(pairing, trial.rows(), filling));
        if (cause.empty() && !categories.column.empty())
            cause = causeIn(withNumbersFilled(pairing, categories.rows, filling));
    }
    return cause;
}

/// Columns that are nearly standard by nature get past the other checks.
Message onStandardising(const Pairing& pairing, const Trial& trial) {
    ModelRows rows = trial.rows();
    std::pair<double, std::size_t> most; // how far a column moves, and its input
    for (std::size_t input = 0; input < pairing.sources.size(); ++input) {
        const std::vector<double> numbers = finiteNumbersOf(pairing, input);
        if (const auto [low, high] = rangeOf(numbers); !(low < high))
            continue;
        const Spread spread = spreadOf(numbers, allRows(numbers.size()));
        rows = withChanged(std::move(rows), input, [&](double number) { return spread.standardise(number); });
        most = std::max(most, {std::abs(spread.mean) + std::abs(std::log(spread.deviation)), input});
    }
    constexpr double leastMove = 0.1; // a sample of a standard column moves by less
    if (most.first < leastMove || !trial.prefers(rows))
        return {};
    return "columns such as " + inQuotes(pairing.columnOf(most.second)) +
           " seem to have been scaled for training, to a mean of 0 and a deviation of 1. Give them in that form.";
}

} // namespace

Message onOtherCells(const Pairing& pairing, const Trial& trial) {
    const std::vector<CategoryUse> uses = categoryUses(pairing);
    Message found = onUnknownCategories(pairing, trial, uses);
    if (found.empty())
        found = onMissingMarker(pairing, trial);
    if (found.empty())
        found = onFilledCells(pairing, trial, uses);
    return found.empty() ? onStandardising(pairing, trial) : found;
}

} // namespace indt
