#include "explaining/covers.h"

#include "base/thread_pool.h"
#include "tree/prediction.h"

namespace indt {
namespace {

/// The position of each training row's leaf.
std::vector<std::size_t> leavesReached(const Forest& trees, std::size_t number, const LabelledRows& training,
                                       const JobControl& control) {
    std::vector<std::size_t> leaves(training.rows.size());
    const auto note = [&](std::size_t, std::size_t at, const Node& leaf) {
        leaves[at] = trees[number].positionOf(leaf);
    };
    predict({{&trees[number], 1}, training.schema, number}, training.features, training.rows, control, note);
    return leaves;
}

std::vector<double> summedUp(const Tree& tree, std::span<const std::size_t> leaves, std::span<const double> weights) {
    std::vector<double> covers(tree.size());
    for (std::size_t at = 0; at < leaves.size(); ++at)
        covers[leaves[at]] += weights[at];
    for (std::size_t position = tree.size(); position-- > 0;)
        if (const Node& node = tree.nodes()[position]; !node.isLeaf())
            covers[position] = covers[node.left] + covers[node.left + 1];
    return covers;
}

std::vector<double> weightsOfRows(const LabelledRows& training) {
    std::vector<double> weights;
    for (const Row row : training.rows)
        weights.push_back(training.weightOf(row));
    return weights;
}

bool asksAlike(const Tree& a, const Tree& b) {
    const auto alike = [](const Node& one, const Node& other) {
        return one.index == other.index && one.test == other.test;
    };
    return std::ranges::equal(a.nodes(), b.nodes(), alike);
}

ForestCovers coversByTree(std::size_t trees, int threads, const JobControl& control,
                          const std::function<std::vector<double>(std::size_t)>& measure) {
    ForestCovers covers(trees);
    ThreadPool(threads, trees).forEach(trees, [&](std::size_t tree, std::size_t worker) {
        control.throwIfStopped();
        covers[tree] = measure(tree);
        if (worker == 0)
            control.report("Counting rows in the trees", static_cast<double>(tree) / static_cast<double>(trees));
    });
    return covers;
}

} // namespace

ForestCovers coversOf(const Forest& trees, CoverSource source, const LabelledRows& training, int threads,
                      const JobControl& control) {
    const std::vector<double> weights = weightsOfRows(training);
    return coversByTree(trees.size(), threads, control, [&](std::size_t tree) {
        const std::vector<Node>& nodes = trees[tree].nodes();
        if (source == CoverSource::TrainingRows || nodes.front().cover == 0)
            return summedUp(trees[tree], leavesReached(trees, tree, training, control), weights);
        std::vector<double> own(nodes.size());
        std::ranges::transform(nodes, own.begin(), &Node::cover);
        return own;
    });
}

ForestCovers coversLike(const Forest& trees, const Forest& originals, const ForestCovers& originalCovers,
                        const LabelledRows& training, int threads, const JobControl& control) {
    const std::vector<double> weights = weightsOfRows(training);
    return coversByTree(trees.size(), threads, control, [&](std::size_t tree) {
        if (asksAlike(trees[tree], originals[tree]))
            return originalCovers[tree];
        const std::vector<std::size_t> homes = leavesReached(originals, tree, training, control);
        const std::vector<double> reached = summedUp(originals[tree], homes, weights);
        std::vector<double> parts = weights;
        for (std::size_t at = 0; at < parts.size(); ++at)
            parts[at] *= originalCovers[tree][homes[at]] / reached[homes[at]];
        return summedUp(trees[tree], leavesReached(trees, tree, training, control), parts);
    });
}

double leftShareOf(const Node& split, std::span<const double> covers) {
    const double both = covers[split.left] + covers[split.left + 1];
    return both > 0 ? covers[split.left] / both : 0.5;
}

} // namespace indt
