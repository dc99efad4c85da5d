#include "importing/checking/model_check.h"

#include "base/text.h"
#include "importing/checking/trial.h"

#include <set>

namespace indt {
namespace {

/// How the data may differ from what training had in that input.
Message likelyCause(const Pairing& pairing, std::size_t input) {
    const ValueStyle& style = pairing.forest.schema.features[pairing.sources[input].column].style;
    if (pairing.model.guesses.columnOrder)
        return " It has no names for its inputs, so they may be in another order: list them with {model-columns}. If they were scaled for training, give them in that form."_message;
    if (style.isTime())
        return " Dates and times are seconds here. Give the column as the numbers that training had.";
    if (!pairing.takesNumbers(input))
        return " Its categories may have had other codes in training. Give the column as it was encoded then.";
    return " The column may have been scaled, or in another unit, for training. Give it in that form.";
}

/// How a column's range compares with the model's thresholds for it.
struct Reach {
    std::size_t input = 0;
    std::size_t rows = 0;
    std::pair<double, double> values;
    std::pair<double, double> thresholds;
    std::size_t inside = 0; ///< of the different thresholds
    std::size_t outside = 0;
};

/// Of the columns that have enough values for a range.
std::vector<Reach> reachesOf(const Pairing& pairing) {
    constexpr std::size_t leastValues = 10;
    std::vector<std::set<double>> thresholds(pairing.sources.size());
    for (const Tree& tree : pairing.model.trees)
        for (const Node& node : tree.nodes())
            if (node.test.kind() == Test::Kind::AtMost && std::isfinite(node.test.threshold()))
                thresholds[node.test.feature()].insert(node.test.threshold());
    std::vector<Reach> reaches;
    for (std::size_t input = 0; input < thresholds.size(); ++input) {
        const std::set<double>& cuts = thresholds[input];
        if (!pairing.takesNumbers(input) || cuts.empty())
            continue;
        const std::vector<double>& numbers = *pairing.sample.inputs.columns[input];
        if (ranked(numbers).distinct.size() < leastValues)
            continue;
        const auto [low, high] = rangeOf(numbers);
        const auto present = std::ranges::count_if(numbers, [](double number) { return !std::isnan(number); });
        const auto inside = static_cast<std::size_t>(std::distance(cuts.lower_bound(low), cuts.lower_bound(high)));
        reaches.push_back({input,
                           static_cast<std::size_t>(present),
                           {low, high},
                           {*cuts.begin(), *cuts.rbegin()},
                           inside,
                           cuts.size() - inside});
    }
    return reaches;
}

std::string rangeText(std::pair<double, double> range) {
    return "from " + roundedText(range.first, 3) + " to " + roundedText(range.second, 3);
}

/// This needs no covers. Nearly all of one column's thresholds must lie outside its values, or a quarter of all
/// columns'. Few rows may miss the tail in which a few thresholds lie, so it takes many of one or the other.
Message onRanges(const Pairing& pairing) {
    const std::vector<Reach> reaches = reachesOf(pairing);
    auto worst = std::ranges::find_if(reaches, [](const Reach& reach) {
        return reach.outside >= 3 && reach.outside > 9 * reach.inside && reach.rows * reach.outside >= 1'000;
    });
    std::size_t inside = 0;
    std::size_t outside = 0;
    for (const Reach& reach : reaches) {
        inside += reach.inside;
        outside += reach.rows >= fewRows ? reach.outside : 0;
    }
    if (worst == reaches.end() && outside >= 20 && 3 * outside > inside)
        worst = std::ranges::max_element(reaches, {}, &Reach::outside);
    if (worst == reaches.end())
        return {};
    return "its thresholds for " + inQuotes(pairing.columnOf(worst->input)) + " lie " + rangeText(worst->thresholds) +
           ", but the column runs " + rangeText(worst->values) + "." + likelyCause(pairing, worst->input);
}

Message onScale(const Pairing& pairing) {
    const auto input = Trial(pairing, pairing.sample.first(4'000), judgedTrees).inputOnAnotherScale();
    if (!input)
        return {};
    return "its thresholds for " + inQuotes(pairing.columnOf(*input)) +
           " suit that column better when it is shifted or stretched." + likelyCause(pairing, *input);
}

Message onCovers(const Pairing& pairing, const Departure& worst) {
    constexpr double clearErrors = 5;
    const std::size_t classes = pairing.model.classes.size();
    // Rows that lack a class must leave its branches empty.
    const bool lacksClass = std::set(pairing.sample.target.begin(), pairing.sample.target.end()).size() < classes;
    if (worst.z < clearErrors || lacksClass)
        return {};
    return "a test of " + inQuotes(pairing.columnOf(worst.input)) + " passed " + wholePercentText(worst.trainedShare) +
           " of its rows in training, and passes " + wholePercentText(worst.presentShare) + " here." +
           likelyCause(pairing, worst.input);
}

/// The checks that can name a cause most exactly come first.
Message onInputs(const Pairing& pairing) {
    const Trial trial(pairing, pairing.sample, judgedTrees);
    Message found = onOtherCells(pairing, trial);
    if (found.empty())
        found = onOtherOrders(pairing);
    if (found.empty())
        found = onRanges(pairing);
    if (found.empty())
        found = onCovers(pairing, trial.given().worst);
    return found.empty() ? onScale(pairing) : found;
}

} // namespace

Message mismatchOf(const ImportedModel& model, std::span<const InputSource> sources, const TrainedForest& forest,
                   const JobControl& control) {
    control.report("Checking the model", 0);
    const ModelRows sample = sampleFor(model, sources, forest);
    const Pairing pairing{model, sources, forest, sample, control};
    const Message found = sample.size() >= leastRowsToCheck ? onInputs(pairing) : Message();
    return found.empty() ? onAnswers(pairing) : found;
}

} // namespace indt
