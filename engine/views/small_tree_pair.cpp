#include "views/small_tree_pair.h"

#include "base/text.h"
#include "run/class_choices.h"
#include "workflow/evaluation.h"

namespace indt {

namespace {

/// With more classes than two, a leaf names its answer.
std::optional<std::size_t> outcomeOf(const TrainedForest& forest, const InductionOptions& options) {
    return forest.schema.classes.size() == 2 ? positiveClassOf(forest, options) : std::nullopt;
}

} // namespace

TreePair pairToRead(const Run& run, const JobControl& control) {
    const auto forest = withProbabilities({run.forest}, control).forest;
    const Tree& tree = forest->trees.front();
    TreePair pair{{forest}, PairKind::Alone, {tree, tree}, {"Small tree"}};
    pair.outcome = outcomeOf(*forest, forest->search ? forest->search->options : InductionOptions());
    return measured(std::move(pair), RowScope::Training, control);
}

TreePair pairOf(const Induction& found, const Contender& contender, const JobControl& control) {
    const SmallTree& small = contender.small;
    const Task task = found.basis->schema.task;
    TreePair pair{{small.basis}, PairKind::Alone, {small.tree, small.tree}, {capitalised(contender.name)}};
    const Measure measure = measuresOf(found).front();
    const double heldOut = figureOf(measure, small.heldOut, small.fidelity);
    pair.subtitle =
        counted(small.tree.leaves(), "leaf", "leaves") +
        (std::isnan(heldOut) ? ", training " + scoreName(task) + " " + scoreText(task, small.trainScore)
                             : ", held-out " + nameOf(measure, task) + " " + figureText(measure, task, heldOut));
    pair.outcome = outcomeOf(*small.basis, found.options);
    pair.pinned = small.standing.pinned;
    return measured(std::move(pair), RowScope::Training, control);
}

} // namespace indt
