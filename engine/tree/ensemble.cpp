#include "tree/ensemble.h"

#include <algorithm>

namespace indt {

Ensemble::Ensemble(std::span<const Tree> trees, const Schema& schema)
    : trees_(trees), schema_(schema), leafKind_(schema.leafKind()),
      start_(std::max<std::size_t>(schema.classes.size(), 1)) {}

double Ensemble::finish(std::span<double> totals) const {
    const std::size_t label = likeliestClass(totals, tieMargin() * divisor());
    for (double& total : totals)
        total /= divisor();
    return schema_.task == Task::Regression ? totals[0] : static_cast<double>(label);
}

std::string Ensemble::description() const {
    switch (leafKind_) {
    case LeafKind::Class: return "the class that most trees give";
    case LeafKind::Probabilities: return "the class with the highest mean probability";
    case LeafKind::Value: break;
    }
    return "the mean of its trees' values";
}

std::size_t likeliestClass(std::span<const double> shares, double margin) {
    std::size_t best = 0;
    for (std::size_t other = 1; other < shares.size(); ++other)
        if (shares[other] > shares[best] + margin)
            best = other;
    return best;
}

} // namespace indt
