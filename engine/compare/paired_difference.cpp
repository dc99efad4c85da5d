#include "compare/paired_difference.h"

#include "compare/scores.h"

#include <algorithm>
#include <numeric>
#include <unordered_map>

namespace indt {
namespace {

constexpr double normalQuantile = 1.959964;

/// By the first terms of its series, which are within 0.01 from 9 degrees of freedom up.
double tQuantile(double freedom) {
    return normalQuantile + 2.3723 / freedom + 2.8225 / (freedom * freedom);
}

/// Each row's weight, with a mean of 1.
std::vector<double> rowWeights(const LabelledRows& data, bool balanced) {
    std::vector<double> weights(data.rows.size(), 1);
    if (!balanced)
        return weights;
    std::vector<double> counts(data.schema.classes.size());
    for (const Row row : data.rows)
        ++counts[static_cast<std::size_t>(data.target[row])];
    const auto present = static_cast<double>(counts.size() - std::count(counts.begin(), counts.end(), 0.0));
    for (std::size_t at = 0; at < weights.size(); ++at)
        weights[at] = static_cast<double>(weights.size()) / present /
                      counts[static_cast<std::size_t>(data.target[data.rows[at]])];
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
                            bool balanced, const Rows* blocks) {
    std::vector<double> leads = rowWeights(data, balanced);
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
    return {sum / rows, std::max(-1.0, centre - margin), std::min(1.0, centre + margin)};
}

PairedDifference ofRSquared(std::span<const double> first, std::span<const double> second, const LabelledRows& data,
                            const Rows* blocks) {
    const auto rows = static_cast<double>(data.rows.size());
    const double variance = referenceError(data) / rows;
    if (variance == 0)
        return {};
    std::vector<double> leads;
    for (std::size_t at = 0; at < data.rows.size(); ++at) {
        const double truth = data.target[data.rows[at]];
        leads.push_back((errorOf(data.schema, second[at], truth) - errorOf(data.schema, first[at], truth)) / variance);
    }
    const double mean = std::accumulate(leads.begin(), leads.end(), 0.0) / rows;
    const auto [squares, count] = sumOverBlocks(leads, data.rows, blocks, mean);
    const double margin = tQuantile(count - 1) * std::sqrt(squares * count / (count - 1)) / rows;
    return {mean, mean - margin, mean + margin};
}

} // namespace

PairedDifference pairedDifference(std::span<const double> first, std::span<const double> second,
                                  const LabelledRows& data, bool balanced, const Rows* blocks) {
    constexpr double leastBlocks = 10;
    if (sumOverBlocks(std::vector<double>(data.rows.size()), data.rows, blocks, 0).count < leastBlocks)
        return {};
    return data.schema.task == Task::Regression ? ofRSquared(first, second, data, blocks)
                                                : ofAccuracy(first, second, data, balanced, blocks);
}

} // namespace indt
