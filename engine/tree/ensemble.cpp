#include "tree/ensemble.h"

#include <algorithm>

namespace indt {
namespace {

void applyLink(Link link, std::span<double> totals) {
    constexpr double largestExponent = 230; // for about 1e100, the largest target
    switch (link) {
    case Link::Identity: break;
    case Link::Exponential: totals[0] = std::exp(std::min(totals[0], largestExponent)); break;
    case Link::Logistic: totals[0] = 1 / (1 + std::exp(-totals[0])); break;
    case Link::Softmax: applySoftmax(totals);
    }
}

} // namespace

Ensemble::Ensemble(std::span<const Tree> trees, const Schema& schema, std::size_t first)
    : trees_(trees), schema_(schema), leafKind_(schema.leafKind()),
      start_(std::max<std::size_t>(schema.classes.size(), 1)) {
    if (schema.boosting) {
        start_ = schema.boosting->start;
        treeClasses_ = std::span(schema.boosting->treeClasses).subspan(first, trees.size());
    }
}

void Ensemble::add(std::size_t tree, std::span<const std::uint32_t> leaves, std::span<double> totals) const {
    const Node* nodes = trees_[tree].nodes().data();
    const std::size_t each = width();
    if (leafKind_ == LeafKind::Value) { // on its own, so that the loop has no branch
        double* own = &totals[totalOf(tree)];
        for (std::size_t row = 0; row < leaves.size(); ++row)
            own[row * each] += nodes[leaves[row]].value;
        return;
    }
    for (std::size_t row = 0; row < leaves.size(); ++row)
        add(tree, nodes[leaves[row]], totals.subspan(row * each, each));
}

std::vector<double> Ensemble::startFor(std::size_t rows) const {
    std::vector<double> totals;
    totals.reserve(rows * width());
    for (std::size_t row = 0; row < rows; ++row)
        totals.insert(totals.end(), start_.begin(), start_.end());
    return totals;
}

double Ensemble::addend(std::size_t tree, const Node& leaf, std::size_t total) const {
    if (leafKind_ == LeafKind::Value)
        return totalOf(tree) == total ? leaf.value : 0;
    if (leafKind_ == LeafKind::Class)
        return leaf.label() == total ? 1 : 0;
    const auto share = std::ranges::find(leaf.shares, total, &Share::label);
    return share == leaf.shares.end() ? 0 : share->probability;
}

std::size_t Ensemble::classOf(std::span<const double> totals, const Node& lastLeaf) const {
    return leafKind_ == LeafKind::ClassAndProbabilities ? lastLeaf.label()
                                                        : likeliestClass(totals, tieMargin() * divisor());
}

double Ensemble::finish(std::span<double> totals, const Node& lastLeaf) const {
    const std::size_t label = classOf(totals, lastLeaf);
    for (double& total : totals)
        total /= divisor();
    applyLink(link(), totals);
    return schema_.task == Task::Regression ? totals[0] : static_cast<double>(label);
}

std::string Ensemble::description() const {
    switch (leafKind_) {
    case LeafKind::Class: return "the class that most trees give";
    case LeafKind::Probabilities: return "the class with the highest mean probability";
    case LeafKind::ClassAndProbabilities: return "the class of that rule";
    case LeafKind::Value: break;
    }
    if (!schema_.boosting)
        return "the mean of its trees' values";
    return std::array{"the total", "e to the power of the total", "1 / (1 + e to the power of minus the total)",
                      "the class with the highest total"}[static_cast<std::size_t>(link())];
}

void applySoftmax(std::span<double> scores) {
    const double top = std::ranges::max(scores);
    double sum = 0;
    for (double& score : scores) {
        score = std::exp(score - top);
        sum += score;
    }
    for (double& score : scores)
        score /= sum;
}

std::size_t likeliestClass(std::span<const double> shares, double margin) {
    std::size_t best = 0;
    for (std::size_t other = 1; other < shares.size(); ++other)
        if (shares[other] > shares[best] + margin)
            best = other;
    return best;
}

std::size_t cheapestClass(std::span<const double> shares, std::span<const double> costs) {
    std::vector<double> atStake(shares.begin(), shares.end());
    for (std::size_t label = 0; label < costs.size(); ++label)
        atStake[label] *= costs[label];
    return likeliestClass(atStake);
}

} // namespace indt
