#include "workflow/explaining.h"

#include "run/class_choices.h"
#include "tree/prediction.h"

namespace indt {

ExplainedClass explainedClassOf(const TrainedForest& forest, const std::string& name) {
    if (forest.schema.task == Task::Classification)
        return name.empty() ? positiveClassOf(forest) : classNamed(forest, "--class", name);
    if (!name.empty())
        throw Error("--class is for classes, and the target is a number. Leave it out.");
    return 0;
}

ExplainedModel::ExplainedModel(const Run& run, int threads, const JobControl& control)
    : run_(withProbabilities(run, control)), original_({forest().trees, schema()}, forest().covers(threads, control)) {
    for (int feature = 0; feature < std::ssize(schema().features); ++feature)
        if (schema().pairAt(feature) == nullptr || anyTreeTests(forest().trees, feature) ||
            anyTreeTests(run_.trees(run_.defaultSide()), feature))
            features_.push_back(feature);
    if (!run_.fit || std::ranges::equal(forest().trees, run_.reconstruction->trees, sameTree))
        return;
    const Forest& decoded = run_.reconstruction->trees;
    inexact_.emplace(Ensemble(decoded, schema()),
                     coversLike(decoded, forest().trees, original_.covers(), forest().labelled(forest().split.training),
                                threads, control));
}

std::vector<Side> ExplainedModel::sides() const {
    return inexact_ ? std::vector{Original, Reconstructed} : std::vector{Original};
}

std::vector<std::size_t> ExplainedModel::labelsFor(ExplainedClass chosen, Side side, const Matrix& features,
                                                   const Rows& rows, int threads, const JobControl& control) const {
    std::vector<std::size_t> labels(rows.size(), chosen.value_or(0));
    if (!chosen)
        std::ranges::transform(predictInParallel(explainer(side).ensemble(), features, rows, threads, control),
                               labels.begin(), [](double label) { return static_cast<std::size_t>(label); });
    return labels;
}

} // namespace indt
