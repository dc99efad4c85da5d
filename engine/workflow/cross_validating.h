#pragma once

#include "base/report.h"
#include "compare/scores.h"
#include "run/settings.h"

namespace indt {

/// Three models' held-out scores, one per fold.
struct CrossValidation {
    std::shared_ptr<const Dataset> data;
    std::vector<int> foldOfRow;
    bool balanced = false; ///< the scores are balanced accuracies, which is what class weights aim at
    std::vector<double> cart;
    std::vector<double> induced;
    std::vector<double> forest;
    double seconds = 0;
    std::vector<double> constant;
    SplitMethod split;
    std::size_t repeats = 0; ///< in all folds

    /// The induced tree's score minus CART's, per fold.
    std::vector<double> leads() const;
};

/// Each fold in turn is held out from all that is learned, the schema included. Of the settings it takes the search,
/// the split, the seed, the class weights and the threads.
CrossValidation crossValidate(const std::shared_ptr<const Dataset>& data, int folds, const Settings& settings,
                              const JobControl& control = {});

/// What a reader of its scores should know, a sentence each.
std::vector<std::string> caveatsOf(const CrossValidation& set);

/// A row per data set.
Report reportOf(std::span<const CrossValidation> sets, Deviations deviations = Deviations::Beside);

} // namespace indt
