#include "growth/pruning.h"

namespace indt {
namespace {

std::vector<double> errorsAsLeaves(const std::vector<Node>& nodes, std::span<const double> answers,
                                   const TrainingSet& set, const Rows& judges) {
    std::vector<double> errors(nodes.size());
    for (const Row row : judges)
        for (std::size_t position = 0;;) {
            const double miss = answers[position] - set.target[row];
            errors[position] += set.schema.task == Task::Regression ? miss * miss : (miss != 0 ? set.weightOf(row) : 0);
            const Node& node = nodes[position];
            if (node.isLeaf())
                break;
            position = node.left + (set.passes(row, node.test) ? 0 : 1);
        }
    return errors;
}

} // namespace

void prune(std::vector<Node>& nodes, std::span<const double> answers, const TrainingSet& set, const Rows& judges) {
    if (judges.empty())
        return;
    std::vector<double> errors = errorsAsLeaves(nodes, answers, set, judges);
    for (std::size_t position = nodes.size(); position-- > 0;) {
        Node& node = nodes[position];
        if (node.isLeaf())
            continue;
        const double withSplit = errors[node.left] + errors[node.left + 1];
        if (withSplit < errors[position] * (1 - 1e-12))
            errors[position] = withSplit;
        else
            node = {.index = node.index, .value = answers[position], .cover = node.cover, .shares = node.shares};
    }
    nodes = reachedFromRoot(nodes);
}

} // namespace indt
