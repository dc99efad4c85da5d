#include "tree/prediction.h"

#include "base/thread_pool.h"
#include "tree/packed_forest.h"

#include <algorithm>

namespace indt {
namespace {

/// Answers rows a block at a time, on any thread.
class BlockPredictor {
public:
    BlockPredictor(const Ensemble& ensemble, const Matrix& features, const Rows& rows, std::span<double> probabilities)
        : ensemble_(ensemble), features_(features), rows_(rows), probabilities_(probabilities),
          predictions_(rows.size()) {
        // Packing visits every node once, and a few rows would visit fewer.
        const std::size_t visits = rows.size() * ensemble.trees().size();
        if (8 * visits >= nodeCount(ensemble.trees()))
            packed_.emplace(ensemble.trees(), ensemble.schema());
    }

    std::size_t blocks() const { return (rows_.size() + blockRows - 1) / blockRows; }
    std::vector<double> takePredictions() { return std::move(predictions_); }

    /// `keys` is room that one thread uses again.
    void answer(std::size_t block, std::vector<std::int64_t>& keys, const JobControl& control,
                const LeafObserver& observer) {
        const std::size_t first = block * blockRows;
        const auto rows = std::span(rows_).subspan(first, std::min(blockRows, rows_.size() - first));
        const std::size_t width = ensemble_.width();
        std::vector<double> totals = ensemble_.startFor(rows.size());
        if (packed_)
            packed_->readKeys(features_, rows, keys);
        std::vector<std::uint32_t> leaves(rows.size());
        for (std::size_t tree = 0; tree < ensemble_.trees().size(); ++tree) {
            control.throwIfStopped();
            findLeaves(tree, rows, keys, leaves);
            ensemble_.add(tree, leaves, totals);
            for (std::size_t row = 0; observer && row < rows.size(); ++row)
                observer(tree, first + row, ensemble_.trees()[tree].nodes()[leaves[row]]);
        }
        for (std::size_t row = 0; row < rows.size(); ++row)
            predictions_[first + row] = ensemble_.finish(std::span(totals).subspan(row * width, width),
                                                         ensemble_.trees().back().nodes()[leaves[row]]);
        if (!probabilities_.empty())
            std::ranges::copy(totals, &probabilities_[first * width]);
    }

private:
    void findLeaves(std::size_t number, std::span<const Row> rows, std::span<const std::int64_t> keys,
                    std::span<std::uint32_t> leaves) const {
        if (packed_) {
            packed_->findLeaves(number, keys, leaves);
            return;
        }
        const Tree& tree = ensemble_.trees()[number];
        for (std::size_t at = 0; at < rows.size(); ++at)
            leaves[at] =
                static_cast<std::uint32_t>(tree.positionOf(tree.leafOf(ensemble_.schema(), features_, rows[at])));
    }

    const Ensemble& ensemble_;
    const Matrix& features_;
    const Rows& rows_;
    std::span<double> probabilities_;
    std::vector<double> predictions_;
    std::optional<PackedForest> packed_;
};

} // namespace

std::vector<double> predict(const Ensemble& ensemble, const Matrix& features, const Rows& rows,
                            const JobControl& control, const LeafObserver& observer, std::span<double> probabilities) {
    BlockPredictor predictor(ensemble, features, rows, probabilities);
    std::vector<std::int64_t> keys;
    for (std::size_t block = 0; block < predictor.blocks(); ++block)
        predictor.answer(block, keys, control, observer);
    return predictor.takePredictions();
}

std::vector<double> predictInParallel(const Ensemble& ensemble, const Matrix& features, const Rows& rows, int threads,
                                      const JobControl& control, std::span<double> probabilities) {
    BlockPredictor predictor(ensemble, features, rows, probabilities);
    ThreadPool pool(threads, predictor.blocks());
    std::vector<std::vector<std::int64_t>> keys(pool.size());
    pool.forEach(predictor.blocks(),
                 [&](std::size_t block, std::size_t worker) { predictor.answer(block, keys[worker], control, {}); });
    return predictor.takePredictions();
}

} // namespace indt
