#include "induction/charges.h"

#include <numbers>

namespace indt {

double setCharge(const SearchSet& set, int feature, std::span<const Preference> preferences) {
    // With s in place of its unknown mean, and the floor below, the estimate is too low by this factor where categories
    // tell nothing.
    constexpr double caution = 1.8;
    // A category whose side is this sure costs nothing, or spare leaves would be spent on taking it out of the set.
    constexpr double sure = 2;
    const auto density = [](double z) { return std::exp(-z * z / 2) / std::sqrt(2 * std::numbers::pi); };
    std::vector<std::array<double, 2>> sums(set.columns[feature].missingBin() + 1);
    const Bin* bins = set.binned.bins[feature].data();
    for (const auto [row, excess] : preferences)
        if (row < set.realRows) { // taught rows add no evidence
            sums[bins[row]][0] += excess;
            sums[bins[row]][1] += excess * excess;
        }
    double optimism = 0;
    std::array<double, 2> largest{};
    for (const auto [sum, squares] : sums) {
        if (sum * sum >= sure * sure * squares)
            continue;
        const double own = std::sqrt(squares) * (density(sum / std::sqrt(squares)) - density(sure));
        optimism += own;
        largest = {std::max(largest[0], own), std::clamp(own, largest[1], largest[0])};
    }
    optimism -= largest[0] + largest[1]; // about as much as a test of another kind is flattered, for nothing
    return caution * optimism * static_cast<double>(set.rows()) / static_cast<double>(set.realRows);
}

std::optional<Twig> twigOf(const SearchSet& set, const BinTest& test, std::span<const Row> rows) {
    Rows sorted(rows.begin(), rows.end());
    Rows spare(rows.size() + 1);
    const auto sides = set.partition(test, sorted, spare);
    if (sides[0].empty() || sides[1].empty())
        return std::nullopt;
    std::array tallies{set.tallyOf(sides[0]), set.tallyOf(sides[1])};
    Twig twig{.charge = set.columns[test.feature].chargeAt(test.cut)};
    for (const std::size_t side : {0, 1})
        set.loss.answer(tallies[side], twig.leaves[side]);
    Leaf whole;
    tallies[0].add(tallies[1]);
    set.loss.answer(tallies[0], whole);
    twig.gain = whole.loss - twig.leaves[0].loss - twig.leaves[1].loss;
    if (!test.set)
        return twig;
    std::vector<Preference> preferences;
    for (const Row row : rows) {
        const RowTarget& target = set.targets[row];
        if (row < set.realRows)
            preferences.push_back(
                {row, target.lossAt(twig.leaves[0].prices.data()) - target.lossAt(twig.leaves[1].prices.data())});
    }
    twig.charge = setCharge(set, test.feature, preferences);
    return twig;
}

} // namespace indt
