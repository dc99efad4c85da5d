#include "base/text.h"
#include "compare/scores.h"
#include "importing/checking/findings.h"
#include "tree/prediction.h"

namespace indt {
namespace {

/// The model's answers to the sample.
struct SampleAnswers {
    std::vector<double> values;
    std::vector<double> probabilities;
    std::size_t classes = 0;
    std::vector<Rows> rowsOfClass;
};

SampleAnswers answersTo(const Pairing& pairing, const ModelRows& sample) {
    const TrainedForest& forest = pairing.forest;
    SampleAnswers answers{.classes = forest.schema.classes.size()};
    answers.probabilities.resize(sample.size() * answers.classes);
    answers.values = predict({forest.trees, forest.schema}, forest.features, sample.rows, pairing.control, {},
                             answers.probabilities);
    answers.rowsOfClass.resize(answers.classes);
    for (Row row = 0; answers.classes > 0 && row < sample.size(); ++row)
        answers.rowsOfClass[static_cast<std::size_t>(sample.target[row])].push_back(row);
    return answers;
}

/// How many standard errors the mean lies above 0.
double standardErrorsOf(std::span<const double> samples) {
    const auto [mean, deviation] = statisticsOf(samples);
    return mean / deviation * std::sqrt(static_cast<double>(samples.size()));
}

/// By how many standard errors the rows of two classes each lean to the other's output. Class weights shift both
/// alike, so they do not matter.
double leanToSwap(const SampleAnswers& answers, const Rows& outputs, std::size_t one, std::size_t other) {
    constexpr std::size_t leastRows = 5;
    double difference = 0;
    double variance = 1e-12;
    for (const std::size_t label : {one, other}) {
        std::vector<double> leans;
        for (const Row row : answers.rowsOfClass[label])
            leans.push_back(answers.probabilities[row * answers.classes + outputs[other]] -
                            answers.probabilities[row * answers.classes + outputs[one]]);
        if (leans.size() < leastRows)
            return 0;
        const auto [mean, deviation] = statisticsOf(leans);
        difference += label == one ? mean : -mean;
        variance += deviation * deviation / static_cast<double>(leans.size());
    }
    return difference / std::sqrt(variance);
}

Message onClassOrder(const Pairing& pairing, const SampleAnswers& answers) {
    constexpr double clearErrors = 5;
    constexpr int mostPasses = 10;
    const Rows given = allRows(answers.classes);
    Rows outputs = given; // the model's output for each of the data's classes
    for (int pass = 0; pass < mostPasses; ++pass) {
        const Rows before = outputs;
        for (std::size_t one = 0; one < answers.classes; ++one)
            for (std::size_t other = one + 1; other < answers.classes; ++other)
                if (leanToSwap(answers, outputs, one, other) > clearErrors)
                    std::swap(outputs[one], outputs[other]);
        if (outputs == before)
            break;
    }
    if (outputs == given)
        return {};
    const Schema& schema = pairing.forest.schema;
    std::vector<std::string> names(answers.classes);
    for (std::size_t label = 0; label < answers.classes; ++label)
        names[outputs[label]] = schema.classes[label];
    return "its classes seem to be in another order than those of " + inQuotes(schema.target) +
           ". List them in its order with {model-classes}"_message + ", perhaps " +
           singleLine(shortened(joined(names, ","), 300)) + ".";
}

/// Classes 1 and 2 may be two of the codes 0, 1, 2, or the first two of the classes 1, 2, 3.
Message onLackingClass(const Pairing& pairing, const ModelRows& sample, const SampleAnswers& answers) {
    const std::size_t inData = pairing.model.guesses.classesInData;
    if (inData == 0 || inData == answers.classes)
        return {};
    const auto hitsWith = [&](double shift) {
        std::size_t hits = 0;
        for (std::size_t row = 0; row < sample.size(); ++row)
            hits += answers.values[row] + shift == sample.target[row] ? 1 : 0;
        return hits;
    };
    const bool mayStartAtOne = answers.rowsOfClass.front().empty() && 2 * hitsWith(1) >= hitsWith(0);
    const bool mayStartBelow = answers.classes > 2 && answers.rowsOfClass.back().empty() && hitsWith(-1) > hitsWith(0);
    if (!mayStartAtOne && !mayStartBelow)
        return {};
    return "it has " + countText(answers.classes) + " classes without names, and " +
           inQuotes(pairing.forest.schema.target) + " has " + countText(inData) +
           ", which do not seem to be its numbers from 0. Name them all with {model-classes}."_message;
}

/// A boosted model that began far from the target may end before it gets there. Its last tree then still leads that
/// way.
bool isStillOnItsWay(const Pairing& pairing, const ModelRows& sample, const SampleAnswers& answers) {
    constexpr double mostRoundsToGo = 200;
    const TrainedForest& forest = pairing.forest;
    if (!forest.schema.boosting)
        return false;
    const std::span<const Tree> earlier = std::span(forest.trees).first(forest.trees.size() - 1);
    if (earlier.empty())
        return true;
    const double before =
        statisticsOf(predict({earlier, forest.schema}, forest.features, sample.rows, pairing.control)).mean;
    const double now = statisticsOf(answers.values).mean;
    const double roundsToGo = (statisticsOf(sample.target).mean - now) / (now - before);
    return roundsToGo > 0 && roundsToGo < mostRoundsToGo;
}

Message onValues(const Pairing& pairing, const ModelRows& sample, const SampleAnswers& answers) {
    constexpr double clearErrors = 3;
    if (pairing.model.answersAreQuantiles)
        return {};
    const auto [mean, deviation] = statisticsOf(sample.target);
    std::vector<double> losses; // against the mean, after a quarter more than its own error
    for (std::size_t row = 0; row < sample.size(); ++row)
        losses.push_back(std::pow((answers.values[row] - sample.target[row]) / deviation, 2) -
                         1.25 * std::pow((mean - sample.target[row]) / deviation, 2));
    // A target with a long tail drowns that, though answers on another scale are all on one side of it.
    const auto [low, high] = rangeOf(answers.values);
    const auto [least, most] = rangeOf(sample.target);
    const bool apart = deviation > 0 && (high < least || low > most);
    if (!(standardErrorsOf(losses) > clearErrors || apart) || isStillOnItsWay(pairing, sample, answers))
        return {};
    return "it predicts " + inQuotes(pairing.forest.schema.target) +
           " worse than a constant does. Its answers run from " + roundedText(low, 3) + " to " + roundedText(high, 3) +
           ", and the target's mean is " + roundedText(mean, 3) +
           ". If the target was logged or scaled for training, give it in that form, or else choose another {target}."_message;
}

/// Class weights cost accuracy too, so the model must also fail to tell the classes apart.
Message onClasses(const Pairing& pairing, const ModelRows& sample, const SampleAnswers& answers) {
    constexpr double clearErrors = 4;
    const auto commonest = static_cast<double>(std::ranges::max_element(answers.rowsOfClass, {}, &Rows::size) -
                                               answers.rowsOfClass.begin());
    std::vector<double> losses;
    for (std::size_t row = 0; row < sample.size(); ++row)
        losses.push_back((answers.values[row] != sample.target[row] ? 1 : 0) -
                         (commonest != sample.target[row] ? 1.25 : 0));
    const auto present =
        static_cast<double>(answers.classes) - static_cast<double>(std::ranges::count(answers.rowsOfClass, Rows()));
    const Scores scores = scoreOf(answers.values, pairing.forest.labelled(sample.rows));
    if (!(standardErrorsOf(losses) > clearErrors) || scores.balancedAccuracy > 1 / present + 0.03 || present < 2)
        return {};
    return "it gets " + percentText(scores.forest) + " of " + inQuotes(pairing.forest.schema.target) +
           " right, which is worse than a constant answer. Choose the {target} that it was trained on, and give the columns as training had them."_message;
}

} // namespace

Message onAnswers(const Pairing& pairing) {
    const ModelRows sample = pairing.sample.first(4'000);
    const SampleAnswers answers = answersTo(pairing, sample);
    const bool enough = sample.size() >= leastRowsToCheck;
    if (answers.classes == 0)
        return enough ? onValues(pairing, sample, answers) : Message();
    Message found = onLackingClass(pairing, sample, answers);
    if (found.empty() && enough)
        found = onClassOrder(pairing, answers);
    return found.empty() && enough ? onClasses(pairing, sample, answers) : found;
}

} // namespace indt
