#include "compare/paired_difference.h"

#include "compare/intervals.h"
#include "compare/probability_scores.h"
#include "compare/scores.h"

#include <algorithm>
#include <numeric>
#include <unordered_map>

namespace indt {
namespace {

/// Each row's weight, with a mean of 1 before any costs.
std::vector<double> rowWeights(const LabelledRows& data, ClassWeighing weighing) {
    const RowCounts counts = countAll(data);
    const auto present = static_cast<double>(std::ssize(counts.byClass) - std::ranges::count(counts.byClass, 0));
    std::vector<double> weights;
    for (const Row row : data.rows) {
        const double whole =
            weighing == ClassWeighing::Balanced ? present * counts.byClass[data.labelOf(row)] : counts.weight;
        const double cost = weighing == ClassWeighing::Costs ? data.costOf(row) : 1;
        weights.push_back(cost * data.weightOf(row) * static_cast<double>(counts.rows) / whole);
    }
    return weights;
}

struct BlockSums {
    double squares = 0; ///< of each block's sum of distances from the centre
    double count = 0;
};

BlockSums sumOverBlocks(const std::vector<double>& leads, const Rows& rows, const Rows* blocks, double centre) {
    std::unordered_map<Row, std::size_t> places;
    std::vector<double> sums;
    for (std::size_t at = 0; at < leads.size(); ++at) {
        const std::size_t place =
            blocks != nullptr ? places.try_emplace((*blocks)[rows[at]], sums.size()).first->second : at;
        sums.resize(std::max(sums.size(), place + 1));
        sums[place] += leads[at] - centre;
    }
    return {std::inner_product(sums.begin(), sums.end(), sums.begin(), 0.0), static_cast<double>(sums.size())};
}

PairedDifference ofAccuracy(std::span<const double> first, std::span<const double> second, const LabelledRows& data,
                            ClassWeighing weighing, const Rows* blocks) {
    std::vector<double> leads = rowWeights(data, weighing);
    const double heaviest = std::ranges::max(leads);
    for (std::size_t at = 0; at < leads.size(); ++at) {
        const double truth = data.target[data.rows[at]];
        leads[at] *= (first[at] == truth ? 1 : 0) - (second[at] == truth ? 1 : 0);
    }
    const auto rows = static_cast<double>(leads.size());
    const double sum = std::accumulate(leads.begin(), leads.end(), 0.0);
    // The adjustment adds a win for each model, of a block of the mean size.
    const double size = rows / sumOverBlocks(leads, data.rows, blocks, 0).count;
    const double centre = sum / (rows + 2 * size);
    const double squares = sumOverBlocks(leads, data.rows, blocks, centre).squares +
                           2 * size * size * (heaviest * heaviest + centre * centre);
    const double margin = normalQuantile * std::sqrt(squares) / (rows + 2 * size);
    const double most = weighing == ClassWeighing::Costs ? infinity : 1;
    return {sum / rows, std::max(-most, centre - margin), std::min(most, centre + margin)};
}

PairedDifference ofRSquared(std::span<const double> first, std::span<const double> second, const LabelledRows& data,
                            const Rows* blocks) {
    const auto rows = static_cast<double>(data.rows.size());
    const double variance = referenceError(data) / data.totalWeight();
    if (variance == 0)
        return {};
    std::vector<double> leads = rowWeights(data, ClassWeighing::Plain);
    for (std::size_t at = 0; at < data.rows.size(); ++at) {
        const double truth = data.target[data.rows[at]];
        leads[at] *= (errorOf(data.schema, second[at], truth) - errorOf(data.schema, first[at], truth)) / variance;
    }
    const double mean = std::accumulate(leads.begin(), leads.end(), 0.0) / rows;
    const auto [squares, count] = sumOverBlocks(leads, data.rows, blocks, mean);
    const double margin = tQuantile(count - 1) * std::sqrt(squares * count / (count - 1)) / rows;
    return {mean, mean - margin, mean + margin};
}

bool areEnough(const Rows& rows, const Rows* blocks) {
    constexpr double leastBlocks = 10;
    return sumOverBlocks(std::vector<double>(rows.size()), rows, blocks, 0).count >= leastBlocks;
}

} // namespace

PairedDifference pairedDifference(std::span<const double> first, std::span<const double> second,
                                  const LabelledRows& data, ClassWeighing weighing, const Rows* blocks) {
    if (!areEnough(data.rows, blocks))
        return {};
    return data.schema.task == Task::Regression ? ofRSquared(first, second, data, blocks)
                                                : ofAccuracy(first, second, data, weighing, blocks);
}

PairedDifference aucDifference(std::span<const double> first, std::span<const double> second, const LabelledRows& data,
                               const Rows* blocks) {
    constexpr std::ptrdiff_t leastRare = 5; // fewer rows outside the commonest class say nothing of their own spread
    if (first.empty() || !areEnough(data.rows, blocks))
        return {};
    std::vector<std::ptrdiff_t> rowsByClass(data.schema.classes.size());
    for (const Row row : data.rows)
        ++rowsByClass[data.labelOf(row)];
    if (std::ssize(data.rows) - std::ranges::max(rowsByClass) < leastRare)
        return {};
    AucEstimate own = aucOf(first, data);
    const AucEstimate other = aucOf(second, data);
    std::ranges::transform(own.influences, other.influences, own.influences.begin(), std::minus());
    const auto [squares, count] = sumOverBlocks(own.influences, data.rows, blocks, 0);
    const double margin = tQuantile(count - 1) * std::sqrt(squares * count / (count - 1));
    const double difference = own.value - other.value;
    return {difference, difference - margin, difference + margin};
}

} // namespace indt
