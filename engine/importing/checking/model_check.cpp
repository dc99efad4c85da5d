#include "importing/checking/model_check.h"

#include "base/text.h"
#include "importing/checking/findings.h"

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

/// This needs no covers. Few rows may miss the tail in which a few thresholds lie, so it takes many of one or the
/// other.
Message onRanges(const Pairing& pairing) {
    constexpr std::size_t leastThresholds = 3;
    constexpr std::size_t leastValues = 10;
    constexpr std::size_t leastRowsTimesThresholds = 1'000;
    std::vector<std::set<double>> thresholds(pairing.sources.size());
    for (const Tree& tree : pairing.model.trees)
        for (const Node& node : tree.nodes())
            if (node.test.kind() == Test::Kind::AtMost && std::isfinite(node.test.threshold()))
                thresholds[node.test.feature()].insert(node.test.threshold());
    for (std::size_t input = 0; input < thresholds.size(); ++input) {
        const std::set<double>& cuts = thresholds[input];
        if (!pairing.takesNumbers(input) || cuts.size() < leastThresholds)
            continue;
        const std::vector<double>& numbers = *pairing.sample.inputs.columns[input];
        const std::vector<double> values = ranked(numbers).distinct;
        const auto present =
            static_cast<std::size_t>(std::ranges::count_if(numbers, [](double number) { return !std::isnan(number); }));
        if (values.size() < leastValues || present * cuts.size() < leastRowsTimesThresholds)
            continue;
        const auto inside =
            static_cast<std::size_t>(std::distance(cuts.lower_bound(values.front()), cuts.lower_bound(values.back())));
        if (10 * inside < cuts.size())
            return "its thresholds for " + inQuotes(pairing.columnOf(input)) + " lie from " +
                   roundedText(*cuts.begin(), 3) + " to " + roundedText(*cuts.rbegin(), 3) +
                   ", but the column runs from " + roundedText(values.front(), 3) + " to " +
                   roundedText(values.back(), 3) + "." + likelyCause(pairing, input);
    }
    return {};
}

Message onCovers(const Pairing& pairing) {
    constexpr double clearErrors = 5;
    const std::size_t classes = pairing.model.classes.size();
    const Departure worst = fitnessOf(pairing.model, pairing.sample, std::max(judgedTrees, classes)).worst;
    // Rows that lack a class must leave its branches empty.
    const bool lacksClass = std::set(pairing.sample.target.begin(), pairing.sample.target.end()).size() < classes;
    if (worst.z < clearErrors || lacksClass)
        return {};
    return "a test of " + inQuotes(pairing.columnOf(worst.input)) + " passed " + wholePercentText(worst.trainedShare) +
           " of its rows in training, and passes " + wholePercentText(worst.presentShare) + " here." +
           likelyCause(pairing, worst.input);
}

} // namespace

Message mismatchOf(const ImportedModel& model, std::span<const InputSource> sources, const TrainedForest& forest,
                   const JobControl& control) {
    control.report("Checking the model", 0);
    const ModelRows sample = sampleFor(model, sources, forest);
    const Pairing pairing{model, sources, forest, sample, control};
    // The checks that can name a cause most exactly come first.
    if (sample.size() >= leastRowsToCheck)
        for (const auto check : {onBetterForm, onRanges, onCovers})
            if (Message found = check(pairing); !found.empty())
                return found;
    return onAnswers(pairing);
}

} // namespace indt
