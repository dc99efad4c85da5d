#pragma once

#include "run/settings.h"
#include "workflow/induction_report.h"

namespace indt {

/// Three models' held-out scores, and the constant answer's, one per fold.
struct CrossValidation {
    std::shared_ptr<const Dataset> data;
    std::vector<int> foldOfRow;
    /// The first is the accuracy, the balanced accuracy or R². Then come any cost, and the AUC.
    std::vector<Measure> measures;
    std::vector<Scores> cart;
    std::vector<Scores> induced;
    std::vector<Scores> forest;
    std::vector<Scores> constant;
    std::vector<double> leaves; ///< of the small tree
    double seconds = 0;
    SplitMethod split;
    std::size_t repeats = 0; ///< in all folds

    /// By how much the induced tree is better than CART, per fold: for a cost, what it saves.
    std::vector<double> leads(Measure measure) const;
};

std::vector<double> figuresOf(std::span<const Scores> folds, Measure measure);

/// Each fold in turn is held out from all that is learned, the schema included. Of the settings it takes the search,
/// the split, the seed, the class weights, the least leaf and the threads.
CrossValidation crossValidate(const std::shared_ptr<const Dataset>& data, int folds, const Settings& settings,
                              const JobControl& control = {});

/// What a reader of its scores should know, a sentence each.
std::vector<std::string> caveatsOf(const CrossValidation& set);

/// A row per data set and measure. With the deviations apart, as programs read it, a row per data set, and the further
/// measures in further columns.
Report reportOf(std::span<const CrossValidation> sets, Deviations deviations = Deviations::Beside);

} // namespace indt
