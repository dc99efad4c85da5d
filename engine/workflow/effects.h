#pragma once

#include "explaining/dependence.h"
#include "workflow/explaining.h"

// What a model does with each column, over the run's own rows.
namespace indt {

struct EffectsOptions {
    ExplainedClass label;
    std::optional<Side> side; ///< by default the original, with the reconstruction beside it if that differs
    std::size_t rows = 2'000; ///< at most; they are drawn with the run's seed
    int threads = 0;
};

struct SideEffects {
    Side side = Original;
    Explanation explanation;
    std::vector<double> meanSizes; ///< of each feature's contributions
};

struct Effects {
    std::shared_ptr<const ExplainedModel> model;
    ExplainedClass label;
    Rows rows; ///< of the run's data, in the order in which they were drawn
    std::vector<SideEffects> sides;
    std::vector<double> meanGaps;     ///< between two sides' contributions, for each feature
    std::vector<std::size_t> ranking; ///< the features, by the first side's mean sizes
};

Effects effectsOf(std::shared_ptr<const ExplainedModel> model, const EffectsOptions& options,
                  const JobControl& control = {});

/// "2,000 of the 45,211 rows", or "the 150 rows".
std::string describeRows(const Effects& effects);

/// How the output follows one feature.
struct Dependence {
    std::size_t feature = 0;
    /// The explained class; or where each row has its own, those that are commonest in the data.
    std::vector<std::size_t> labels;
    std::vector<std::vector<StepCurve>> means; ///< by side, then by label
    std::vector<StepCurve> ownCurves;          ///< of the first few rows, if there is one label
};

Dependence dependenceOf(const Effects& effects, std::size_t feature, int threads, const JobControl& control = {});

} // namespace indt
