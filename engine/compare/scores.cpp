#include "compare/scores.h"

#include "compare/probability_scores.h"
#include "data/limits.h"
#include "tree/prediction.h"

#include <algorithm>
#include <numeric>

namespace indt {
namespace {

double scoreFrom(double error, double reference) {
    return reference > 0 ? (reference - error) / reference : missingValue;
}

void addConfusion(Scores& scores, const LabelledRows& data) {
    const std::size_t classes = data.schema.classes.size();
    scores.confusion.resize(classes * classes);
    std::vector<double> present(classes);
    for (std::size_t at = 0; at < data.rows.size(); ++at) {
        const auto truth = static_cast<std::size_t>(data.target[data.rows[at]]);
        const double weight = data.weightOf(data.rows[at]);
        scores.confusion[truth * classes + static_cast<std::size_t>(scores.predictions[at])] += weight;
        present[truth] += weight;
    }
    double recalls = 0;
    double counted = 0;
    for (std::size_t label = 0; label < classes; ++label)
        if (present[label] > 0) {
            recalls += scores.confusion[label * classes + label] / present[label];
            ++counted;
        }
    scores.balancedAccuracy = counted > 0 ? recalls / counted : missingValue;
}

/// The impurity (Gini or variance, summed over rows) that a split removes. It comes from the difference between the
/// two sides' means: a difference of squared sums would cancel to noise.
double impurityRemoved(const RowCounts& left, const RowCounts& right) {
    if (left.rows == 0 || right.rows == 0)
        return 0;
    const auto squaredGap = [&](double leftSum, double rightSum) {
        return std::pow(leftSum / left.weight - rightSum / right.weight, 2);
    };
    double squares = std::pow(left.meanTarget() - right.meanTarget(), 2);
    for (std::size_t label = 0; label < left.byClass.size(); ++label)
        squares += squaredGap(left.byClass[label], right.byClass[label]);
    return squares * left.weight * right.weight / (left.weight + right.weight);
}

/// A boosted tree was fitted to what the earlier ones left, so its own addends stand for the target.
std::vector<RowCounts> countAddends(const Tree& tree, const LabelledRows& data, const JobControl& control) {
    control.throwIfStopped();
    std::vector<RowCounts> counts(tree.size());
    for (const Row row : data.rows) {
        RowCounts& own = counts[tree.positionOf(tree.leafOf(data.schema, data.features, row))];
        ++own.rows;
        own.weight += data.weightOf(row);
    }
    for (std::size_t at = tree.size(); at-- > 0;)
        if (const Node& node = tree.nodes()[at]; node.isLeaf()) {
            counts[at].origin = node.value;
        } else {
            counts[at].add(counts[node.left]);
            counts[at].add(counts[node.left + 1]);
        }
    return counts;
}

double meanCost(std::span<const double> predictions, const LabelledRows& data) {
    double cost = 0;
    for (std::size_t at = 0; at < data.rows.size(); ++at)
        if (const Row row = data.rows[at]; predictions[at] != data.target[row])
            cost += data.weightOf(row) * data.costOf(row);
    return data.rows.empty() ? missingValue : cost / data.totalWeight();
}

} // namespace

double errorOf(const Schema& schema, double predicted, double truth) {
    if (schema.task == Task::Regression)
        return (predicted - truth) * (predicted - truth);
    return predicted == truth ? 0 : 1;
}

double referenceError(const LabelledRows& data) {
    const double count = data.totalWeight();
    if (data.schema.task == Task::Classification)
        return count;
    // The mean of equal targets may miss them by rounding, which would pass for a spread.
    if (std::ranges::all_of(data.rows, [&](Row row) { return data.target[row] == data.target[data.rows.front()]; }))
        return 0;
    double sum = 0;
    for (const Row row : data.rows)
        sum += data.weightOf(row) * data.target[row];
    double squares = 0;
    for (const Row row : data.rows)
        squares += data.weightOf(row) * errorOf(data.schema, sum / count, data.target[row]);
    return squares;
}

Scores scoreOf(std::vector<double> predictions, const LabelledRows& data, std::span<const double> probabilities) {
    double error = 0;
    for (std::size_t at = 0; at < data.rows.size(); ++at)
        error += data.weightOf(data.rows[at]) * errorOf(data.schema, predictions[at], data.target[data.rows[at]]);
    Scores scores{.forest = scoreFrom(error, referenceError(data)), .predictions = std::move(predictions)};
    if (data.schema.task == Task::Regression)
        return scores;
    addConfusion(scores, data);
    if (!data.costs.empty())
        scores.cost = meanCost(scores.predictions, data);
    if (!probabilities.empty()) {
        scores.auc = aucOf(probabilities, data).value;
        scores.logLoss = logLossOf(probabilities, data);
    }
    return scores;
}

std::vector<double> roomForProbabilities(const LabelledRows& data) {
    const std::size_t cells = data.rows.size() * data.schema.classes.size();
    return std::vector<double>(cells <= limits::scoredProbabilities ? cells : 0);
}

Scores score(std::span<const Tree> forest, const LabelledRows& data, const JobControl& control) {
    std::vector<double> probabilities = roomForProbabilities(data);
    const auto scoresWith = [&](const LeafObserver& observer) {
        return scoreOf(predict({forest, data.schema}, data.features, data.rows, control, observer, probabilities), data,
                       probabilities);
    };
    if (data.schema.boosting) { // one of its trees is no model
        Scores scores = scoresWith({});
        scores.trees.assign(forest.size(), missingValue);
        return scores;
    }
    std::vector<double> errors(forest.size());
    Scores scores = scoresWith([&](std::size_t tree, std::size_t at, const Node& leaf) {
        errors[tree] += data.weightOf(data.rows[at]) * errorOf(data.schema, leaf.value, data.target[data.rows[at]]);
    });
    const double reference = referenceError(data);
    for (const double error : errors)
        scores.trees.push_back(scoreFrom(error, reference));
    scores.meanTree =
        std::accumulate(scores.trees.begin(), scores.trees.end(), 0.0) / static_cast<double>(forest.size());
    return scores;
}

double agreement(const Schema& schema, std::span<const double> a, std::span<const double> b) {
    double alike = 0;
    for (std::size_t row = 0; row < a.size(); ++row)
        alike += predictAlike(schema, a[row], b[row]) ? 1 : 0;
    return a.empty() ? missingValue : alike / static_cast<double>(a.size());
}

std::vector<double> columnImportance(const Forest& forest, const LabelledRows& data, const JobControl& control) {
    std::vector<double> importance(data.schema.features.size());
    for (const Tree& tree : forest) {
        const std::vector<RowCounts> counts = (data.schema.boosting ? countAddends : countRows)(tree, data, control);
        for (const Node& node : tree.nodes())
            if (!node.isLeaf())
                importance[node.test.feature()] += impurityRemoved(counts[node.left], counts[node.left + 1]);
    }
    const double total = std::accumulate(importance.begin(), importance.end(), 0.0);
    for (double& share : importance)
        share = total > 0 ? share / total : 0;
    return importance;
}

MeanAndDeviation statisticsOf(std::span<const double> samples) {
    const auto count = static_cast<double>(samples.size());
    const double mean = std::accumulate(samples.begin(), samples.end(), 0.0) / count;
    double squares = 0;
    for (const double sample : samples)
        squares += std::pow(sample - mean, 2);
    return {mean, std::sqrt(squares / (count - 1))};
}

} // namespace indt
