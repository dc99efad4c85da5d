#pragma once

#include "workflow/explaining.h"

namespace indt {

/// Why one row gets its answer, as a waterfall shows it.
struct RowStory {
    struct Bar {
        std::string name;
        std::string value;           ///< the row's; empty for the bar that sums up the rest
        std::string derivation;      ///< of a feature that is no column of the data
        std::vector<double> amounts; ///< by side
    };

    struct Outcome {
        Side side = Original;
        double base = 0;
        double total = 0;
        double prediction = 0;  ///< a class number or a value
        double probability = 0; ///< of the explained class
    };

    std::shared_ptr<const ExplainedModel> model;
    std::size_t label = 0;
    std::vector<Bar> bars; ///< the largest first
    std::vector<Outcome> outcomes;
};

/// `row` has the one row's inputs.
RowStory storyOf(std::shared_ptr<const ExplainedModel> model, const Matrix& row, ExplainedClass label, int threads,
                 const JobControl& control = {});

/// "churn = no (3.1% for yes)", and what an inexact reconstruction says.
std::string describeAnswer(const RowStory& story);

/// "A held-out row, with churn = no in the data."
std::string describeOwnRow(const TrainedForest& forest, Row row);

/// The inputs that a form offers to change. Of very many, those that the tops of the trees test first.
Rows inputsToOffer(const TrainedForest& forest);

} // namespace indt
