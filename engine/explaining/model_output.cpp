#include "explaining/model_output.h"

namespace indt {
namespace {

bool hasOneTotalForTwoClasses(const Schema& schema) {
    if (!schema.boosting || schema.classes.size() != 2)
        return false;
    const std::vector<std::uint32_t>& classes = schema.boosting->treeClasses;
    return std::ranges::all_of(classes, [&](std::uint32_t label) { return label == classes.front(); });
}

} // namespace

ModelOutput::ModelOutput(const Ensemble& ensemble, std::size_t label)
    : ensemble_(&ensemble), label_(label), logOdds_(hasOneTotalForTwoClasses(ensemble.schema())) {}

OutputUnit ModelOutput::unit() const {
    switch (ensemble_->link()) {
    case Link::Exponential: return OutputUnit::LogOfTarget;
    case Link::Logistic: return OutputUnit::LogOddsOfTarget;
    case Link::Softmax: return logOdds_ ? OutputUnit::LogOdds : OutputUnit::Score;
    case Link::Identity: break;
    }
    return ensemble_->schema().task == Task::Regression ? OutputUnit::Target : OutputUnit::Probability;
}

bool ModelOutput::takesFrom(std::size_t tree) const {
    return logOdds_ || !ensemble_->schema().boosting || ensemble_->totalOf(tree) == label_;
}

double ModelOutput::addend(std::size_t tree, const Node& leaf) const {
    if (logOdds_)
        return ensemble_->totalOf(tree) == label_ ? leaf.value : -leaf.value;
    return ensemble_->addend(tree, leaf, label_) / ensemble_->divisor();
}

double ModelOutput::of(std::span<const double> totals) const {
    return logOdds_ ? totals[label_] - totals[1 - label_] : totals[label_] / ensemble_->divisor();
}

} // namespace indt
