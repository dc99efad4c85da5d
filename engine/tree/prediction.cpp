#include "tree/prediction.h"

#include "base/thread_pool.h"

#include <algorithm>
#include <numeric>

namespace indt {
namespace {

/// Rows meet one tree after another in blocks, so that both the tree and the rows stay in the cache.
constexpr std::size_t blockRows = 512;

/// A level at a time for all the rows, so that the waits for a large tree's nodes overlap.
void findLeaves(const Tree& tree, const Schema& schema, const Matrix& features, std::span<const Row> rows,
                std::span<const Node*> leaves) {
    std::array<std::uint16_t, blockRows> moving{};
    std::iota(moving.begin(), moving.end(), 0);
    std::ranges::fill(leaves, tree.nodes().data());
    for (std::size_t count = rows.size(); count > 0;) {
        std::size_t atSplits = 0;
        for (const std::uint16_t at : std::span(moving).first(count)) {
            moving[atSplits] = at;
            atSplits += leaves[at]->isLeaf() ? 0 : 1;
        }
        count = atSplits;
        for (const std::uint16_t at : std::span(moving).first(count))
            leaves[at] = &tree.next(*leaves[at], schema, features, rows[at]);
    }
}

void addVote(const Schema& schema, const Node& leaf, double* votes) {
    if (schema.task == Task::Regression)
        *votes += leaf.value;
    else if (schema.vote == Vote::Majority)
        ++votes[static_cast<std::size_t>(leaf.value)];
    else
        for (const Share& share : leaf.shares)
            votes[share.label] += share.probability;
}

} // namespace

std::size_t likeliestClass(std::span<const double> shares, double margin) {
    std::size_t best = 0;
    for (std::size_t other = 1; other < shares.size(); ++other)
        if (shares[other] > shares[best] + margin)
            best = other;
    return best;
}

std::vector<double> predict(std::span<const Tree> forest, const Schema& schema, const Matrix& features,
                            const Rows& rows, const JobControl& control, const LeafObserver& observer) {
    const std::size_t width = schema.task == Task::Regression ? 1 : schema.classes.size();
    const auto trees = static_cast<double>(forest.size());
    std::vector<double> predictions(rows.size());
    std::vector<double> votes;
    std::vector<const Node*> leaves;
    for (std::size_t first = 0; first < rows.size(); first += blockRows) {
        const std::size_t count = std::min(blockRows, rows.size() - first);
        votes.assign(count * width, 0);
        leaves.resize(count);
        for (std::size_t tree = 0; tree < forest.size(); ++tree) {
            control.throwIfStopped();
            findLeaves(forest[tree], schema, features, std::span(rows).subspan(first, count), leaves);
            for (std::size_t row = 0; row < count; ++row) {
                const Node& leaf = *leaves[row];
                addVote(schema, leaf, &votes[row * width]);
                if (observer)
                    observer(tree, first + row, leaf);
            }
        }
        for (std::size_t row = 0; row < count; ++row)
            predictions[first + row] =
                schema.task == Task::Regression
                    ? votes[row] / trees
                    : static_cast<double>(likeliestClass({&votes[row * width], width}, softTieMargin * trees));
    }
    return predictions;
}

std::vector<double> predictInParallel(std::span<const Tree> forest, const Schema& schema, const Matrix& features,
                                      const Rows& rows, int threads, const JobControl& control) {
    std::vector<double> predictions(rows.size());
    const std::size_t blocks = (rows.size() + blockRows - 1) / blockRows;
    ThreadPool(threads, blocks).forEach(blocks, [&](std::size_t block, std::size_t) {
        const std::size_t first = block * blockRows;
        const auto some = std::span(rows).subspan(first, std::min(blockRows, rows.size() - first));
        std::ranges::copy(predict(forest, schema, features, Rows(some.begin(), some.end()), control),
                          &predictions[first]);
    });
    return predictions;
}

} // namespace indt
