#pragma once

#include "induction/induction_options.h"
#include "induction/loss.h"
#include "tree/row_counts.h"

namespace indt {

/// What a small tree is to learn, for every row of the data.
struct Objective {
    Values target;  ///< the true one, or in a summary the model's answers
    Values weights; ///< null if each row counts once
    /// In a summary of a classifier, the model's, row by row. Otherwise null.
    Values probabilities;
    /// What missing a row of each class costs, times any weight that balances the classes. Empty if all are 1.
    std::vector<double> classWeights;
    LossChoice loss = LossChoice::Probabilities;
    std::size_t minLeaf = 1;
    /// The weight of one observation. So much of its parent's shares goes into a node's probabilities.
    double unitWeight = 1;

    Loss lossFor(const Schema& schema) const;
    LabelledRows labelled(const Schema& schema, const Matrix& features, const Rows& rows) const {
        return {schema, features, *target, rows, spanOf(weights)};
    }
    double weightOf(Row row) const { return weights ? (*weights)[row] : 1; }
    std::span<const double> probabilitiesOf(Row row, std::size_t classes) const {
        return std::span(*probabilities).subspan(row * classes, classes);
    }

    /// Of a row of the data, under its own and its class's weight.
    RowTarget targetOf(Row row, const Schema& schema) const;
    /// Of a row of this weight to which a model gives this value, or these probabilities. `item` tells such rows apart.
    RowTarget targetOf(std::span<const double> answer, double weight, std::size_t item, const Schema& schema) const;

    /// For these rows alone, numbered from 0.
    Objective gathered(const Rows& rows) const;
};

} // namespace indt
