#pragma once

#include "explaining/covers.h"
#include "explaining/model_output.h"
#include "explaining/shapley_kernel.h"

#include <mutex>

namespace indt {

/// Why a model gives some rows the outputs that it does. A row's base and contributions add up to its total.
struct Explanation {
    std::size_t features = 0;
    std::vector<double> contributions; ///< row by row, one per feature
    std::vector<double> bases;         ///< the output where nothing is known of the row
    std::vector<double> totals;        ///< from the row's own leaves, not from the sum

    std::size_t rows() const { return totals.size(); }
    std::span<const double> of(std::size_t row) const {
        return std::span(contributions).subspan(row * features, features);
    }
};

/// Exact path-dependent Shapley values. The trees and the schema must outlive it. Any thread may call it, and the
/// number of threads changes no bit of a result.
class Explainer {
public:
    Explainer(Ensemble ensemble, ForestCovers covers);

    const Ensemble& ensemble() const { return ensemble_; }
    const ForestCovers& covers() const { return covers_; }
    ModelOutput outputFor(std::size_t label) const { return {ensemble_, label}; }

    /// Each row has the class whose output is explained, or 0 where the target is a number.
    Explanation explain(const Matrix& features, std::span<const Row> rows, std::span<const std::size_t> labels,
                        int threads, const JobControl& control = {}) const;
    /// The same to rounding, and sooner.
    Explanation explainOne(const Matrix& features, Row row, std::size_t label, int threads,
                           const JobControl& control = {}) const;

private:
    /// One output, as the kernel reads it. Each tree's mean is moved from its leaves to the base, so that targets far
    /// from 0 lose no digits.
    struct Numbers {
        double base = 0;
        std::vector<std::vector<double>> trees; ///< empty for a tree that adds to another output
    };
    struct Room;

    std::shared_ptr<const Numbers> numbersFor(std::size_t label) const;
    ShapleyTree kernelTree(std::size_t tree, const Numbers& numbers) const;
    std::vector<double> totalsOf(std::size_t label, std::span<const std::int64_t> keys, std::size_t rows) const;
    void explainBlock(const Numbers& numbers, const Matrix& features, std::span<const Row> rows,
                      std::span<const std::size_t> block, Room& room, Explanation& into,
                      const JobControl& control) const;

    Ensemble ensemble_;
    ForestCovers covers_;
    PackedForest packed_;
    std::vector<std::vector<ShapleySplit>> splits_;
    std::vector<const Quadrature*> rules_;
    mutable std::mutex mutex_;
    mutable std::map<std::size_t, std::shared_ptr<const Numbers>> recentNumbers_;
};

} // namespace indt
