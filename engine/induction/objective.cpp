#include "induction/objective.h"

#include "base/random.h"
#include "tree/ensemble.h"

namespace indt {

Loss Objective::lossFor(const Schema& schema) const {
    if (schema.task == Task::Regression)
        return {Loss::Kind::SquaredError, schema};
    return {loss == LossChoice::Errors ? Loss::Kind::Errors : Loss::Kind::BrierAndErrors, schema};
}

RowTarget Objective::targetOf(Row row, const Schema& schema) const {
    if (probabilities && loss == LossChoice::Probabilities)
        return targetOf(probabilitiesOf(row, schema.classes.size()), weightOf(row), row, schema);
    const double value = (*target)[row];
    const double ofClass = classWeights.empty() ? 1 : classWeights[static_cast<std::size_t>(value)];
    return lossFor(schema).targetOf(value, weightOf(row) * ofClass);
}

RowTarget Objective::targetOf(std::span<const double> answer, double weight, std::size_t item,
                              const Schema& schema) const {
    if (schema.task == Task::Regression)
        return lossFor(schema).targetOf(answer.front(), weight);
    if (loss == LossChoice::Errors) {
        const std::size_t label = cheapestClass(answer, classWeights);
        return lossFor(schema).targetOf(static_cast<double>(label),
                                        weight * (classWeights.empty() ? 1 : classWeights[label]));
    }
    std::vector<double> amounts(answer.begin(), answer.end());
    for (std::size_t label = 0; label < amounts.size(); ++label)
        amounts[label] *= weight * (classWeights.empty() ? 1 : classWeights[label]);
    return lossFor(schema).targetOf(amounts, Random(item, Stream::TaughtRows).unit());
}

Objective Objective::gathered(const Rows& rows) const {
    Objective some = *this;
    some.target = selectRows(target, rows);
    if (weights)
        some.weights = selectRows(weights, rows);
    if (probabilities) {
        std::vector<double> own;
        for (const Row row : rows)
            std::ranges::copy(probabilitiesOf(row, probabilities->size() / target->size()), std::back_inserter(own));
        some.probabilities = std::make_shared<const std::vector<double>>(std::move(own));
    }
    return some;
}

} // namespace indt
