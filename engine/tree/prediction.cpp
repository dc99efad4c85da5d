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

} // namespace

std::vector<double> predict(const Ensemble& ensemble, const Matrix& features, const Rows& rows,
                            const JobControl& control, const LeafObserver& observer, std::span<double> probabilities) {
    const std::size_t width = ensemble.width();
    std::vector<double> predictions(rows.size());
    std::vector<double> totals;
    std::vector<const Node*> leaves;
    const auto totalsOf = [&](std::size_t row) { return std::span(totals).subspan(row * width, width); };
    for (std::size_t first = 0; first < rows.size(); first += blockRows) {
        const std::size_t count = std::min(blockRows, rows.size() - first);
        totals.resize(count * width);
        leaves.resize(count);
        for (std::size_t row = 0; row < count; ++row)
            std::ranges::copy(ensemble.start(), totalsOf(row).begin());
        for (std::size_t tree = 0; tree < ensemble.trees().size(); ++tree) {
            control.throwIfStopped();
            findLeaves(ensemble.trees()[tree], ensemble.schema(), features, std::span(rows).subspan(first, count),
                       leaves);
            for (std::size_t row = 0; row < count; ++row) {
                ensemble.add(tree, *leaves[row], totalsOf(row));
                if (observer)
                    observer(tree, first + row, *leaves[row]);
            }
        }
        for (std::size_t row = 0; row < count; ++row)
            predictions[first + row] = ensemble.finish(totalsOf(row), *leaves[row]);
        if (!probabilities.empty())
            std::ranges::copy(totals, &probabilities[first * width]);
    }
    return predictions;
}

std::vector<double> predictInParallel(const Ensemble& ensemble, const Matrix& features, const Rows& rows, int threads,
                                      const JobControl& control, std::span<double> probabilities) {
    std::vector<double> predictions(rows.size());
    const std::size_t blocks = (rows.size() + blockRows - 1) / blockRows;
    ThreadPool(threads, blocks).forEach(blocks, [&](std::size_t block, std::size_t) {
        const std::size_t first = block * blockRows;
        const auto some = std::span(rows).subspan(first, std::min(blockRows, rows.size() - first));
        const auto own = probabilities.empty() ? probabilities : probabilities.subspan(first * ensemble.width());
        std::ranges::copy(predict(ensemble, features, Rows(some.begin(), some.end()), control, {}, own),
                          &predictions[first]);
    });
    return predictions;
}

} // namespace indt
