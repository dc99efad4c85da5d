#include "compare/probability_scores.h"

#include <algorithm>

namespace indt {
namespace {

/// The rows' probabilities of one class, each with its row's position, in ascending order.
using Ranking = std::vector<std::pair<double, Row>>;

/// Of one class against the others, whose weights are `totals`, the others' first. Adds to the influences.
double areaOf(const Ranking& ranking, std::size_t label, std::array<double, 2> totals, const LabelledRows& data,
              std::vector<double>& influences) {
    const auto sideOf = [&](Row at) { return data.labelOf(data.rows[at]) == label ? 1 : 0; };
    std::vector<double> placements(ranking.size()); // the share of the other side that a row is rightly ordered with
    std::array<double, 2> below{};
    double area = 0;
    for (std::size_t first = 0, end = 0; first < ranking.size(); first = end) {
        std::array<double, 2> tied{};
        for (; end < ranking.size() && ranking[end].first == ranking[first].first; ++end)
            tied[sideOf(ranking[end].second)] += data.weightOf(data.rows[ranking[end].second]);
        const std::array ofSide{1 - (below[1] + tied[1] / 2) / totals[1], (below[0] + tied[0] / 2) / totals[0]};
        for (std::size_t rank = first; rank < end; ++rank)
            placements[ranking[rank].second] = ofSide[sideOf(ranking[rank].second)];
        area += tied[1] * ofSide[1] / totals[1];
        below = {below[0] + tied[0], below[1] + tied[1]};
    }
    for (Row at = 0; at < placements.size(); ++at)
        influences[at] += data.weightOf(data.rows[at]) * (placements[at] - area) / totals[sideOf(at)];
    return area;
}

} // namespace

AucEstimate aucOf(std::span<const double> probabilities, const LabelledRows& data) {
    const RowCounts counts = countAll(data);
    std::vector<std::size_t> labels;
    for (std::size_t label = 0; label < counts.byClass.size(); ++label)
        if (counts.byClass[label] > 0)
            labels.push_back(label);
    if (labels.size() < 2)
        return {};
    if (counts.byClass.size() == 2) // each class then has the other's area
        labels = {1};

    const std::size_t width = probabilities.size() / data.rows.size();
    AucEstimate auc{0, std::vector<double>(data.rows.size())};
    Ranking ranking(data.rows.size());
    for (const std::size_t label : labels) {
        for (Row at = 0; at < ranking.size(); ++at)
            ranking[at] = {label < width ? probabilities[at * width + label] : 0, at};
        std::ranges::sort(ranking);
        const double own = counts.byClass[label];
        auc.value += areaOf(ranking, label, {counts.weight - own, own}, data, auc.influences);
    }
    auc.value /= static_cast<double>(labels.size());
    for (double& influence : auc.influences)
        influence /= static_cast<double>(labels.size());
    return auc;
}

double surpriseAt(double probability) {
    return 0 - std::log(std::max(probability, 1e-15));
}

double logLossOf(std::span<const double> probabilities, const LabelledRows& data) {
    if (data.rows.empty())
        return missingValue;
    const std::size_t width = probabilities.size() / data.rows.size();
    double sum = 0;
    for (std::size_t at = 0; at < data.rows.size(); ++at) {
        const std::size_t label = data.labelOf(data.rows[at]);
        sum += data.weightOf(data.rows[at]) * surpriseAt(label < width ? probabilities[at * width + label] : 0);
    }
    return sum / data.totalWeight();
}

} // namespace indt
