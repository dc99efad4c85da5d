#include "base/text.h"
#include "importing/checking/findings.h"

#include <map>

namespace indt {
namespace {

/// The sample with a change to one input's numbers.
ModelRows withChanged(ModelRows rows, std::size_t input, const std::function<double(double)>& change) {
    std::vector<double> numbers = *rows.inputs.columns[input];
    std::ranges::transform(numbers, numbers.begin(), change);
    rows.inputs.columns[input] = std::make_shared<const std::vector<double>>(std::move(numbers));
    return rows;
}

enum class Found { AtOnce, BySearch };

/// Sets other forms of some rows beside the form that they have.
class Trial {
public:
    Trial(const Pairing& pairing, ModelRows rows, std::size_t trees)
        : pairing_(pairing), rows_(std::move(rows)), trees_(std::max(trees, pairing.model.classes.size())),
          given_(weigh(rows_)) {}

    const ModelRows& rows() const { return rows_; }
    const Fitness& given() const { return given_; }

    Fitness weigh(const ModelRows& rows) const {
        pairing_.control.throwIfStopped();
        return fitnessOf(pairing_.model, rows, trees_);
    }

    /// The covers or the answers must speak clearly for the other form, and neither against it.
    bool prefers(const Fitness& other, Found found = Found::AtOnce) const {
        constexpr double clearExcess = 30;
        constexpr double clearErrors = 4;
        const auto fisher = [](double correlation) { return std::atanh(std::min(std::abs(correlation), 0.9999)); };
        const double gain =
            (fisher(other.correlation) - fisher(given_.correlation)) * std::sqrt(static_cast<double>(rows_.size()));
        const bool exact =
            given_.misfit > 0.01 && other.misfit < 1e-4 * given_.misfit; // these are the rows of training
        const bool clear = given_.excess > clearExcess && other.excess < given_.excess / 4;
        const bool halved = given_.misfit > 2 * clearExcess && other.misfit < given_.misfit / 2;
        // Among hundreds of orders, some suit a few rows by chance.
        const bool mayBeChance = found == Found::BySearch && rows_.size() < 200;
        const bool byCovers = exact || clear || (halved && found == Found::AtOnce);
        const bool byAnswers =
            !mayBeChance && gain > clearErrors && other.correlation > 0 && other.excess <= given_.excess;
        return (byCovers && gain > -0.5) || byAnswers;
    }

    /// Swaps two of `count` things at a time, as long as that helps. Returns their order if that is then preferred.
    /// `formOf` gives the rows under an order, and only the first `leading` things begin a swap.
    std::optional<Rows> betterOrder(std::size_t count, const std::function<ModelRows(const Rows&)>& formOf,
                                    std::span<const Row> leading) const {
        constexpr int mostTries = 600; // for each swap that is made
        const auto cost = [](const Fitness& fitness) {
            return (fitness.misfit + 1) * (1.01 - std::abs(fitness.correlation));
        };
        Rows order = allRows(count);
        Fitness best = given_;
        for (std::size_t swaps = 0; swaps < std::min<std::size_t>(count, 12); ++swaps) {
            const Rows start = order;
            const double startCost = cost(best);
            int tries = 0;
            std::vector<bool> done(count);
            for (const Row one : leading) {
                done[one] = true;
                for (Row other = 0; other < count && tries < mostTries; ++other) {
                    if (done[other])
                        continue;
                    ++tries;
                    Rows swapped = start;
                    std::swap(swapped[one], swapped[other]);
                    if (const Fitness fitness = weigh(formOf(swapped));
                        cost(fitness) < std::min(cost(best), 0.9 * startCost))
                        std::tie(order, best) = std::pair(swapped, fitness);
                }
            }
            if (order == start)
                break;
        }
        return order != allRows(count) && prefers(best, Found::BySearch) ? std::optional(order) : std::nullopt;
    }

private:
    const Pairing& pairing_;
    ModelRows rows_;
    std::size_t trees_;
    Fitness given_;
};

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
        for (const double value : {0.0, low < 0 ? low : 0, high >= 9 && pairing.takesNumbers(input) ? high : 0})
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

Message onMissingMarker(const Pairing& pairing, const Trial& trial) {
    for (const auto& [value, input] : likelyMarkers(pairing)) {
        ModelRows rows = trial.rows();
        for (std::size_t at = 0; at < pairing.sources.size(); ++at)
            if (rows.inputs.columns[at])
                rows = withChanged(std::move(rows), at, [marker = value](double number) {
                    return number == marker ? missingValue : number;
                });
        if (trial.prefers(trial.weigh(rows)))
            return "it seems to have taken " + exactText(value) + " for a missing value, as in " +
                   inQuotes(pairing.columnOf(input)) +
                   (value == 0 ? ". XGBoost does that with a sparse matrix. Give " : ". Give ") +
                   Message(Mention{"model-missing", exactText(value)}) + ".";
    }
    return {};
}

Message onFilledCells(const Pairing& pairing, const Trial& trial) {
    enum Filling { Zero, Lowest, Median };
    for (const Filling filling : {Zero, Lowest, Median}) {
        ModelRows rows = trial.rows();
        std::pair<std::size_t, std::size_t> most; // missing cells, and their input
        for (std::size_t input = 0; input < pairing.sources.size(); ++input) {
            std::vector<double> present =
                pairing.takesNumbers(input) ? *rows.inputs.columns[input] : std::vector<double>();
            const std::size_t missing = std::erase_if(present, [](double number) { return std::isnan(number); });
            if (missing == 0 || present.empty())
                continue;
            most = std::max(most, {missing, input});
            std::ranges::nth_element(present, present.begin() + std::ssize(present) / 2);
            const double value = std::array{0.0, -infinity, present[present.size() / 2]}[filling];
            rows =
                withChanged(std::move(rows), input, [&](double number) { return std::isnan(number) ? value : number; });
        }
        if (most.first > 0 && trial.prefers(trial.weigh(rows)))
            return "the missing cells of columns such as " + inQuotes(pairing.columnOf(most.second)) +
                   " seem to have been filled for training, with " +
                   std::array{"0", "a low number", "a middle value"}[filling] + ". Fill them in the data too.";
    }
    return {};
}

Message onColumnOrder(const Pairing& pairing, const Trial& trial) {
    const std::vector<Values>& given = trial.rows().inputs.columns;
    if (!pairing.model.guesses.columnOrder || std::ranges::count(given, nullptr) > 0)
        return {};
    std::vector<double> uses(given.size());
    for (const Tree& tree : pairing.model.trees)
        for (const Node& node : tree.nodes())
            if (!node.isLeaf())
                uses[node.test.feature()] += std::ldexp(1.0, -depthOf(node.index));
    Rows leading = allRows(given.size());
    std::erase_if(leading, [&](Row input) { return uses[input] == 0; });
    std::ranges::stable_sort(leading, std::greater(), [&](Row input) { return uses[input]; });
    const auto formOf = [&](const Rows& order) {
        ModelRows rows = trial.rows();
        std::ranges::transform(order, rows.inputs.columns.begin(), [&](Row input) { return given[input]; });
        return rows;
    };
    const auto order = trial.betterOrder(given.size(), formOf, leading);
    if (!order)
        return {};
    std::vector<std::string> names;
    for (const Row input : *order)
        names.push_back(pairing.columnOf(input));
    std::size_t moved = 0;
    while ((*order)[moved] == moved)
        ++moved;
    return "it has no names for its inputs, and they do not seem to be in the data's order: where the data has " +
           inQuotes(pairing.columnOf(moved)) + ", it seems to take " + inQuotes(names[moved]) +
           ". List them in its order with {model-columns}"_message + ", perhaps " +
           singleLine(shortened(joined(names, ","), 300)) + ".";
}

Message onCodesOf(std::size_t input, const Pairing& pairing, const Trial& trial) {
    constexpr std::size_t mostCategories = 40;
    const std::vector<double>& codes = pairing.sources[input].codes;
    if (!trial.rows().inputs.columns[input] || codes.empty() || codes.size() > mostCategories)
        return {};
    const std::string start = "it has no names for the categories of " + inQuotes(pairing.columnOf(input)) + ", and ";
    const auto isMissing = [](double code) { return std::isnan(code); };
    const bool hasMissing = std::ranges::any_of(*trial.rows().inputs.columns[input], isMissing);
    for (std::size_t place = 0; place <= codes.size(); ++place) {
        const double gap = codes.front() + static_cast<double>(place);
        const auto shifted = [&](double code) { return code >= gap ? code + 1 : code; };
        const auto filled = [&](double code) { return std::isnan(code) ? gap : shifted(code); };
        if (hasMissing && trial.prefers(trial.weigh(withChanged(trial.rows(), input, filled))))
            return start +
                   "seems to count its missing cells as one of them. If they are a mark such as ?, take that out of {missing}."_message;
        if (trial.prefers(trial.weigh(withChanged(trial.rows(), input, shifted))))
            return start +
                   "seems to know one that the data lacks, which shifts their numbers. Give data that has them all.";
    }
    const auto formOf = [&](const Rows& order) {
        return withChanged(trial.rows(), input, [&](double code) {
            return code >= codes.front() ? codes[order[static_cast<std::size_t>(code - codes.front())]] : code;
        });
    };
    if (trial.betterOrder(codes.size(), formOf, allRows(codes.size())))
        return start + "does not seem to number them in sorted order. Give the column as the codes that training had.";
    return {};
}

} // namespace

Message onBetterForm(const Pairing& pairing) {
    // A few forms are tried on all the sample. The many orders get fewer rows and trees.
    const Trial thorough(pairing, pairing.sample, judgedTrees);
    const Trial brief(pairing, pairing.sample.first(1'000), 10);
    Message found = onMissingMarker(pairing, thorough);
    if (found.empty())
        found = onFilledCells(pairing, thorough);
    if (found.empty())
        found = onColumnOrder(pairing, brief);
    for (const std::size_t input : pairing.model.guesses.codedInputs)
        if (found.empty())
            found = onCodesOf(input, pairing, brief);
    return found;
}

} // namespace indt
