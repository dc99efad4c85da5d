#include "views/small_tree_pair.h"

#include "base/text.h"
#include "run/class_choices.h"
#include "workflow/evaluation.h"

namespace indt {

TreePair pairToRead(const Run& run, const JobControl& control) {
    const auto forest = withProbabilities({run.forest}, control).forest;
    const Tree& tree = forest->trees.front();
    TreePair pair{{forest}, PairKind::Alone, {tree, tree}, {"Small tree"}};
    pair.isToRead = true;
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
    pair.isToRead = true;
    if (small.basis->schema.classes.size() == 2)
        pair.outcome = positiveClassOf(*small.basis, found.options);
    pair.pinned = small.standing.pinned;
    return measured(std::move(pair), RowScope::Training, control);
}

} // namespace indt
