#include "importing/checking/trial.h"

#include "compare/scores.h"

namespace indt {
namespace {

constexpr double clearExcess = 30;

} // namespace

ModelRows withChanged(ModelRows rows, std::size_t input, const std::function<double(double)>& change) {
    std::vector<double> numbers = *rows.inputs.columns[input];
    std::ranges::transform(numbers, numbers.begin(), change);
    rows.inputs.columns[input] = std::make_shared<const std::vector<double>>(std::move(numbers));
    return rows;
}

Trial::Trial(const Pairing& pairing, ModelRows rows, std::size_t trees)
    : pairing_(pairing), rows_(std::move(rows)), trees_(std::max(trees, pairing.model.classes.size())),
      given_(weigh(rows_)) {}

Fitness Trial::weigh(const ModelRows& rows) const {
    pairing_.control.throwIfStopped();
    return fitnessOf(pairing_.model, rows, trees_);
}

double Trial::gainOf(const Fitness& other) const {
    const auto fisher = [](double correlation) { return std::atanh(std::min(std::abs(correlation), 0.9999)); };
    return (fisher(other.correlation) - fisher(given_.correlation)) * std::sqrt(static_cast<double>(rows_.size()));
}

bool Trial::prefers(const Fitness& other, Found found) const {
    constexpr double clearErrors = 4;
    const double gain = gainOf(other);
    if (2 * other.splits < given_.splits) // it would fit only because little of it is judged
        return false;
    const bool exact = given_.misfit > 0.01 && other.misfit < 1e-4 * given_.misfit; // these are the rows of training
    const bool clear = given_.excess > clearExcess && other.excess < given_.excess / 4;
    const bool halved = given_.misfit > 2 * clearExcess && other.misfit < given_.misfit / 2;
    // Among hundreds of forms, some suit a few rows by chance. Both witnesses must then speak, and loudly.
    if (found == Found::BySearch && rows_.size() < fewRows)
        return (exact || (clear && given_.excess > 4 * clearExcess)) && gain > 1;
    const bool byCovers = exact || clear || (halved && found == Found::AtOnce);
    const bool byAnswers = gain > clearErrors && other.correlation > 0 && other.excess <= given_.excess;
    return (byCovers && gain > -0.5) || byAnswers;
}

std::optional<Rows> Trial::betterOrder(std::size_t count, const std::function<ModelRows(const Rows&)>& formOf,
                                       std::span<const Row> leading) const {
    constexpr int mostTries = 600; // for each swap that is made
    const auto cost = [](const Fitness& fitness) {
        return (fitness.misfit + 1) * (1.01 - std::abs(fitness.correlation));
    };
    Rows order = allRows(count);
    Fitness best = given_;
    for (std::size_t swaps = 0; swaps < std::min<std::size_t>(count, 12); ++swaps) {
        const Rows start = order;
        const double startCost = cost(best);
        int tries = 0;
        std::vector<bool> done(count);
        for (const Row one : leading) {
            done[one] = true;
            for (Row other = 0; other < count && tries < mostTries; ++other) {
                if (done[other])
                    continue;
                ++tries;
                Rows swapped = start;
                std::swap(swapped[one], swapped[other]);
                if (const Fitness fitness = weigh(formOf(swapped));
                    cost(fitness) < std::min(cost(best), 0.9 * startCost))
                    std::tie(order, best) = std::pair(swapped, fitness);
            }
        }
        if (order == start)
            break;
    }
    return order != allRows(count) && prefers(best, Found::BySearch) ? std::optional(order) : std::nullopt;
}

std::optional<std::size_t> Trial::inputOnAnotherScale() const {
    constexpr int mostMoves = 20;
    const auto input =
        static_cast<std::size_t>(std::ranges::max_element(given_.excessByInput) - given_.excessByInput.begin());
    if (given_.excess < clearExcess || !pairing_.takesNumbers(input))
        return std::nullopt;
    const MeanAndDeviation spread = statisticsOf(rows_.finiteNumbersOf(input));
    using Scale = std::pair<double, double>; // a factor, and what is then added
    const auto formOf = [&](Scale scale) {
        return withChanged(rows_, input, [&](double number) { return scale.first * number + scale.second; });
    };
    Scale scale{1, 0};
    Fitness best = given_;
    double step = 0.5;
    for (int move = 0; move < mostMoves && step > 0.02; ++move) {
        const Scale from = scale;
        for (const double change : {step, -step}) {
            const auto [factor, shift] = from;
            const double growth = std::exp(change);
            const Scale shifted{factor, shift + change * factor * spread.deviation};
            const Scale aboutZero{growth * factor, growth * shift};
            const Scale aboutTheMean{growth * factor, shift + (1 - growth) * factor * spread.mean};
            for (const Scale& next : {shifted, aboutZero, aboutTheMean})
                if (const Fitness fitness = weigh(formOf(next)); fitness.misfit < best.misfit)
                    std::tie(scale, best) = std::pair(next, fitness);
        }
        step /= scale == from ? 2 : 1;
    }
    return gainOf(best) > 1 && prefers(best, Found::BySearch) ? std::optional(input) : std::nullopt;
}

} // namespace indt
