#include "views/row_story.h"

#include "base/text.h"
#include "tree/prediction.h"
#include "tree/wording.h"
#include "workflow/explanation_wording.h"

namespace indt {
namespace {

std::vector<RowStory::Bar> waterfallBars(const ExplainedModel& model, const Matrix& features,
                                         std::span<const Explanation> explanations) {
    constexpr std::size_t mostBars = 16;
    const TrainedForest& forest = model.forest();
    const auto amountsOf = [&](std::size_t feature) {
        std::vector<double> amounts;
        for (const Explanation& explanation : explanations)
            amounts.push_back(explanation.contributions[feature]);
        return amounts;
    };
    const auto sizeOf = [&](std::size_t feature) {
        return std::max(std::abs(explanations.front().contributions[feature]),
                        std::abs(explanations.back().contributions[feature]));
    };
    std::vector<std::size_t> order = model.features();
    std::ranges::stable_sort(order, std::greater(), sizeOf);
    const std::size_t named = order.size() <= mostBars ? order.size() : mostBars - 1;
    std::vector<RowStory::Bar> bars;
    for (const std::size_t feature : std::span(order).first(named))
        bars.push_back({labelOfFeature(forest, feature), describeCell(forest.schema, feature, features.at(0, feature)),
                        describeDerivation(forest, feature), amountsOf(feature)});
    if (named == order.size())
        return bars;
    RowStory::Bar rest{.name = counted(order.size() - named, "other column"),
                       .amounts = std::vector<double>(explanations.size())};
    for (const std::size_t feature : std::span(order).subspan(named))
        std::ranges::transform(rest.amounts, amountsOf(feature), rest.amounts.begin(), std::plus());
    bars.push_back(std::move(rest));
    return bars;
}

} // namespace

RowStory storyOf(std::shared_ptr<const ExplainedModel> model, const Matrix& row, ExplainedClass label, int threads,
                 const JobControl& control) {
    const Matrix features = model->schema().featuresOf(row);
    RowStory story;
    std::vector<Explanation> explanations;
    for (const Side side : model->sides()) {
        const Explainer& explainer = model->explainer(side);
        std::vector<double> probabilities(explainer.ensemble().width());
        const double prediction = predict(explainer.ensemble(), features, {0}, control, {}, probabilities).front();
        if (side == Original)
            story.label = label ? *label : static_cast<std::size_t>(prediction);
        const Explanation& own =
            explanations.emplace_back(explainer.explainOne(features, 0, story.label, threads, control));
        story.outcomes.push_back({side, own.bases.front(), own.totals.front(), prediction, probabilities[story.label]});
    }
    story.bars = waterfallBars(*model, features, explanations);
    story.model = std::move(model);
    return story;
}

std::string describeAnswer(const RowStory& story) {
    const Schema& schema = story.model->schema();
    const auto wordsFor = [&](const RowStory::Outcome& outcome) {
        std::string words = shortened(describePrediction(schema, outcome.prediction), 80);
        if (schema.task == Task::Regression)
            return words;
        const bool isAnswer = outcome.prediction == static_cast<double>(story.label);
        return words + " (" + percentText(outcome.probability) +
               (isAnswer ? ")" : " for " + shortened(schema.classes[story.label], 80) + ")");
    };
    std::string text = shortened(schema.target, 60) + " = " + wordsFor(story.outcomes.front());
    if (story.outcomes.size() == 2)
        text += ", and by the reconstruction " + wordsFor(story.outcomes.back());
    return text;
}

std::string describeOwnRow(const TrainedForest& forest, Row row) {
    const std::string truth = shortened(forest.schema.target, 60) + " = " +
                              shortened(describePrediction(forest.schema, (*forest.data->target)[row]), 80);
    if (!forest.importedFrom.empty()) // which rows it learned from is not known
        return "The data has " + truth + " for this row.";
    const bool heldOut = std::ranges::binary_search(forest.split.heldOut, row);
    return (heldOut ? "A held-out row, with " : "A training row, with ") + truth + " in the data.";
}

Rows inputsToOffer(const TrainedForest& forest) {
    constexpr std::size_t most = 300;
    Rows inputs = allRows(forest.data->inputs.size());
    if (inputs.size() <= most)
        return inputs;
    std::vector<double> claims(forest.schema.features.size());
    for (const Tree& tree : forest.trees)
        for (const Node& node : std::span(tree.nodes()).first(std::min(most, tree.size())))
            if (!node.isLeaf())
                claims[node.test.feature()] += 1 / static_cast<double>(std::bit_floor(node.index));
    std::ranges::stable_sort(inputs, std::greater(), [&](Row input) { return claims[input]; });
    inputs.resize(most);
    return inputs;
}

} // namespace indt
