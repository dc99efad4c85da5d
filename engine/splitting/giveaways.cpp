#include "splitting/giveaways.h"

#include "base/random.h"
#include "splitting/repeats.h"
#include "splitting/time_order.h"

#include <algorithm>
#include <unordered_set>

namespace indt {
namespace {

/// Different rows in random order, with about as many of each class, so that a rare class counts too.
Rows sampleForGiveaways(const Dataset& data) {
    constexpr std::size_t wanted = 1'000;
    constexpr std::size_t leastOfAClass = 4;
    const std::size_t classes = std::max<std::size_t>(data.targetColumn.categories.size(), 1);
    Rows rows = allRows(data.rows());
    Random(0).shuffle(rows);
    std::vector<std::size_t> taken(classes);
    Rows sample;
    for (const Row row : rows)
        if (taken[classes > 1 ? static_cast<std::size_t>((*data.target)[row]) : 0]++ <
            std::max(wanted / classes, leastOfAClass))
            sample.push_back(row);
    Random(1).shuffle(sample);

    const std::vector<std::uint64_t> hashes = hashesOf(data, sample);
    std::unordered_set<std::uint64_t> seen;
    Rows different;
    for (std::size_t at = 0; at < sample.size(); ++at)
        if (seen.insert(hashes[at]).second)
            different.push_back(sample[at]);
    // Columns of few values make few different rows, and those repeat by nature.
    constexpr std::size_t enough = 30;
    return different.size() >= enough ? different : sample;
}

/// Whether the target changes from one row to the next, or the square of its step, summed over the rows.
double roughnessOf(const Dataset& data, const Rows& rows) {
    double sum = 0;
    for (std::size_t at = 1; at < rows.size(); ++at)
        sum += data.targetsApart(rows[at - 1], rows[at]);
    return sum;
}

} // namespace

/// Rows that are neighbours in such a column have the same target, whatever the column's type or the rule's shape.
std::vector<std::string> giveawaysIn(const Dataset& data) {
    constexpr double shareLeft = 0.01;
    constexpr double leastChanges = 15;
    const Rows sample = sampleForGiveaways(data);
    const double byChance = roughnessOf(data, sample);
    Rows sorted = sample;
    std::ranges::sort(sorted, {}, [&](Row row) { return (*data.target)[row]; });
    const double unavoidable = roughnessOf(data, sorted);
    const bool tooFew =
        data.task() == Task::Regression ? sample.size() < 2 * leastChanges : byChance - unavoidable < leastChanges;
    if (tooFew || byChance <= 4 * unavoidable)
        return {};

    const auto time = timeColumnOf(data);
    std::vector<std::string> names;
    std::vector<std::pair<double, Row>> cells(sample.size());
    for (std::size_t input = 0; input < data.inputs.size(); ++input) {
        if (time && time->ordersTheFile && time->input == input) // the split sees to that
            continue;
        for (Row at = 0; at < sample.size(); ++at) {
            const double value = data.values.at(sample[at], input);
            cells[at] = {std::isnan(value) ? infinity : value, at};
        }
        std::ranges::sort(cells);
        std::ranges::transform(cells, sorted.begin(), [&](const auto& cell) { return sample[cell.second]; });
        // Categories lie in any order, so the target may change from each to the next.
        const auto categories = static_cast<double>(data.inputs[input].categories.size());
        const double steps = std::min(categories, static_cast<double>(sample.size()) / 20);
        const double allowed = std::max(unavoidable, 2 * steps * byChance / static_cast<double>(sample.size()));
        if (roughnessOf(data, sorted) <= allowed + shareLeft * byChance)
            names.push_back(data.inputs[input].name);
    }
    return names;
}

} // namespace indt
