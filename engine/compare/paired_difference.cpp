#include "compare/paired_difference.h"

#include "compare/scores.h"

#include <algorithm>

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

PairedDifference ofAccuracy(std::span<const double> first, std::span<const double> second, const LabelledRows& data,
                            bool balanced) {
    const std::vector<double> weights = rowWeights(data, balanced);
    double sum = 0;
    double squares = 2 * std::pow(*std::max_element(weights.begin(), weights.end()), 2); // an added win for each
    for (std::size_t at = 0; at < weights.size(); ++at) {
        const double truth = data.target[data.rows[at]];
        const double lead = weights[at] * ((first[at] == truth ? 1 : 0) - (second[at] == truth ? 1 : 0));
        sum += lead;
        squares += lead * lead;
    }
    const auto rows = static_cast<double>(weights.size());
    const double margin = normalQuantile * std::sqrt(squares - sum * sum / (rows + 2));
    return {sum / rows, std::max(-1.0, (sum - margin) / (rows + 2)), std::min(1.0, (sum + margin) / (rows + 2))};
}

PairedDifference ofRSquared(std::span<const double> first, std::span<const double> second, const LabelledRows& data) {
    const auto rows = static_cast<double>(data.rows.size());
    const double variance = referenceError(data) / rows;
    if (variance == 0)
        return {};
    double sum = 0;
    double squares = 0;
    for (std::size_t at = 0; at < data.rows.size(); ++at) {
        const double truth = data.target[data.rows[at]];
        const double lead =
            (errorOf(data.schema, second[at], truth) - errorOf(data.schema, first[at], truth)) / variance;
        sum += lead;
        squares += lead * lead;
    }
    const double margin =
        tQuantile(rows - 1) * std::sqrt(std::max(0.0, squares - sum * sum / rows) / (rows - 1) / rows);
    return {sum / rows, sum / rows - margin, sum / rows + margin};
}

} // namespace

PairedDifference pairedDifference(std::span<const double> first, std::span<const double> second,
                                  const LabelledRows& data, bool balanced) {
    constexpr std::size_t leastRows = 10;
    if (data.rows.size() < leastRows)
        return {};
    return data.schema.task == Task::Regression ? ofRSquared(first, second, data)
                                                : ofAccuracy(first, second, data, balanced);
}

} // namespace indt
