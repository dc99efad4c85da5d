#include "run/class_choices.h"

#include "base/text.h"
#include "growth/training_set.h"
#include "reading/columns/column_names.h"

namespace indt {
namespace {

bool answersByProbabilities(const TrainedForest& forest) {
    return forest.search && forest.schema.task == Task::Classification &&
           (forest.origin == Origin::Induced || forest.search->options.loss == LossChoice::Probabilities);
}

} // namespace

std::size_t classNamed(const TrainedForest& forest, const Message& subject, const std::string& name) {
    const std::vector<std::string>& classes = forest.schema.classes;
    if (classes.empty())
        throw Error({forest.data->source},
                    subject + " is for classes, and the target is a number. Leave it out, or change {task}."_message);
    const std::vector<std::size_t> matches = matchingColumns(classes, name);
    if (matches.size() != 1)
        throw Error({forest.data->source}, subject + " names " + inQuotes(name) + ", which is not a class of " +
                                               inQuotes(forest.schema.target) +
                                               ". Give one of: " + choicesText(classes) + ".");
    return matches.front();
}

std::vector<double> costsOf(const TrainedForest& forest, const InductionOptions& options) {
    std::vector<double> costs;
    for (const auto& [name, cost] : options.costs) {
        const std::size_t label = classNamed(forest, Mention{"cost"}, name);
        costs.resize(forest.schema.classes.size(), missingValue);
        if (!std::isnan(costs[label]))
            throw Error({forest.data->source}, "{cost} names "_message + inQuotes(name) + " twice. Give it one cost.");
        costs[label] = cost;
    }
    std::ranges::replace_if(
        costs, [](double cost) { return std::isnan(cost); }, 1);
    return costs;
}

std::size_t rarerOfTwo(const Dataset& data) {
    double leadOfSecond = 0;
    for (std::size_t row = 0; row < data.rows(); ++row)
        leadOfSecond += ((*data.target)[row] == 0 ? -1 : 1) * (data.weights ? (*data.weights)[row] : 1);
    return leadOfSecond > 0 ? 0 : 1;
}

std::optional<std::size_t> positiveClassOf(const TrainedForest& forest, const InductionOptions& options) {
    if (!options.positive.empty())
        return classNamed(forest, Mention{"positive"}, options.positive);
    if (forest.schema.classes.size() != 2)
        return std::nullopt;
    return forest.summary ? forest.summary->rarerOfTwo : rarerOfTwo(*forest.data);
}

std::optional<std::size_t> positiveClassOf(const TrainedForest& forest) {
    return positiveClassOf(forest, forest.search ? forest.search->options : InductionOptions());
}

bool forgetOtherClasses(InductionOptions& options, std::span<const std::string> classes) {
    const InductionOptions before = options;
    const auto isOther = [&](const std::string& name) { return matchingColumns(classes, name).empty(); };
    std::erase_if(options.costs, [&](const ClassCost& cost) { return isOther(cost.name); });
    if (isOther(options.positive))
        options.positive.clear();
    return options != before;
}

std::vector<double> answerWeightsOf(const TrainedForest& forest) {
    if (!forest.options.balanceClasses || forest.origin == Origin::Summary)
        return forest.costs;
    std::vector<double> weights = balancingWeights(forest.trainingCounts());
    for (std::size_t label = 0; label < forest.costs.size(); ++label)
        weights[label] *= forest.costs[label];
    return weights;
}

std::optional<double> decisionThresholdOf(const TrainedForest& forest) {
    const auto positive = positiveClassOf(forest);
    if (!positive || forest.schema.classes.size() != 2 || !answersByProbabilities(forest))
        return std::nullopt;
    const std::vector<double> weights = answerWeightsOf(forest);
    return weights.empty() ? 0.5 : weights[1 - *positive] / (weights[0] + weights[1]);
}

std::string sentenceOnAnswers(const TrainedForest& forest) {
    constexpr std::size_t mostListed = 8;
    const std::vector<std::string>& classes = forest.schema.classes;
    const auto positive = positiveClassOf(forest);
    if (const auto threshold = decisionThresholdOf(forest); threshold && positive)
        return "The answer is " + inQuotes(classes[*positive]) + " where its probability is above " +
               percentText(*threshold) + ".";
    const std::vector<double> weights = answerWeightsOf(forest);
    if (weights.empty() || !answersByProbabilities(forest))
        return {};
    std::vector<std::string> factors;
    for (std::size_t label = 0; label < std::min(weights.size(), mostListed); ++label)
        factors.push_back(inQuotes(classes[label]) + " " + roundedText(weights[label], 3));
    return "The answer is the class with the highest product of its probability and its weight: " +
           joined(factors, ", ") + (weights.size() > mostListed ? " and so on." : ".");
}

} // namespace indt
