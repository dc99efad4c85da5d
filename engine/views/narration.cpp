#include "views/narration.h"

#include "base/text.h"

namespace indt {
namespace {

bool hasRightFeature(const NodePair& node) {
    return node.status <= NodeStatus::WrongClass;
}

} // namespace

FitStage stageOf(const TreePair& pair, int epoch) {
    if (pair.comparison.exactNodes == pair.comparison.nodes.size())
        return FitStage::Exact;
    if (epoch == 0)
        return FitStage::Untrained;
    return std::ranges::all_of(pair.comparison.nodes, hasRightFeature) ? FitStage::LearningValues
                                                                       : FitStage::LearningShape;
}

std::string narrationOf(const TreePair& pair, int epoch) {
    const TreeComparison& comparison = pair.comparison;
    const std::string ofAll = " of " + counted(pair.trees[Original].size(), "node");
    const auto& model = pair.moment.model;
    const bool isMeta = model && model->meta;
    switch (stageOf(pair, epoch)) {
    case FitStage::Untrained:
        if (isMeta)
            return "Three small networks are to store the original tree, a few gradient steps from a shared start. "
                   "Before that start has learned anything, the steps make " +
                   countText(comparison.exactNodes) + ofAll + " exact.";
        return "Three small networks are to store the original tree. They have not learned it yet, so the "
               "reconstruction that is decoded from them is nothing like it.";
    case FitStage::LearningShape:
        return "Each epoch nudges the weights. The feature network is learning which column each node tests, and "
               "where the leaves are: " +
               countText(static_cast<std::size_t>(std::ranges::count_if(comparison.nodes, hasRightFeature))) + ofAll +
               " so far.";
    case FitStage::LearningValues:
        return "The tree has its shape. The other two networks are closing in on its thresholds and answers: " +
               countText(comparison.exactNodes) + ofAll + " exact, " +
               countedRows(comparison.reroutedRows, pair.scope) + " rerouted.";
    case FitStage::Exact: break;
    }
    const std::string exact = "This tree is now exact: it comes back from the weights alone.";
    if (isMeta) // the status line says whether the steps needed help
        return "The gradient steps have led here from the shared start. " + exact;
    const bool solves = model && model->spec.recipe == Recipe::Exact;
    return (solves ? "Epochs only come close, so the solve takes the last step. " : "") + exact;
}

std::string conclusionOf(const Experiment& fit) {
    const std::size_t trees = fit.forest->trees.size();
    const auto exact = static_cast<std::size_t>(fit.figures[Figure::ExactTrees]);
    if (exact == trees)
        return "Every tree is exact: click a node to trace it.";
    return countText(exact) + " of " + counted(trees, "tree is", "trees are") + " exact, with " +
           percentText(fit.figures[Figure::Rerouted]) + " of the rows rerouted per tree.";
}

std::optional<Suggestion> nextThingToTry(const Notebook& notebook, bool hasSmallTree) {
    const auto anyFit = [&](const auto& matches) {
        return std::ranges::any_of(notebook.experiments,
                                   [&](const Experiment& row) { return matches(row.fit->options); });
    };
    if (!anyFit([](const FitOptions& options) { return options.recipe == Recipe::Exact; }))
        return Suggestion{"The solve can take the last step.", "Fit the exact recipe", FitOptions()};
    if (!anyFit([](const FitOptions& options) { return options.recipe == Recipe::Paper; }))
        return Suggestion{"How close does the paper come, without the solve?", "Fit the paper's recipe",
                          FitOptions{.recipe = Recipe::Paper}};
    if (!anyFit([](const FitOptions& options) { return options.method == Method::Meta; }))
        return Suggestion{"A meta-model reaches each tree in three steps from one start.", "Fit a meta-model",
                          FitOptions{.method = Method::Meta}};
    if (!hasSmallTree)
        return Suggestion{"Can one tree that is small enough to read beat CART?", "Find a small tree"};
    return std::nullopt;
}

} // namespace indt
