#include "views/small_tree_pair.h"

#include "base/text.h"
#include "workflow/evaluation.h"

namespace indt {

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
    return measured(std::move(pair), RowScope::Training, control);
}

} // namespace indt
