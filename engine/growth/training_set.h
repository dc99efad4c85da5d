#pragma once

#include "growth/forest_options.h"
#include "tree/test.h"

namespace indt {

using Bin = std::uint16_t;

/// The training rows as the splitter wants them. Within it, rows are numbered from 0 in the order given.
struct TrainingSet {
    /// `target` has a value for every row of `features`, but only those of `rows` are read.
    TrainingSet(const Schema& schema, const Matrix& features, std::span<const double> target, const Rows& rows,
                bool balanceClasses, int threads, const JobControl& control);

    const Schema& schema;
    const Matrix& features;
    const Rows& rows;
    /// Per feature and row: how many cuts lie below the number, or which cut the category is.
    std::vector<std::vector<Bin>> bins;
    /// Per feature and bin: whether it holds several values, which a threshold between cuts could part. A feature
    /// without such thresholds has an empty list.
    std::vector<std::vector<bool>> mixedBins;
    std::vector<double> target;
    std::vector<double> classWeights;

    /// The bin after the last for present values.
    static Bin missingBin(const Feature& feature) { return static_cast<Bin>(feature.finiteCuts() + 1); }
    double cellOf(Row row, int feature) const { return features.at(rows[row], feature); }
    bool passes(Row row, const Test& test) const {
        return test.passes(cellOf(row, test.feature()), schema.features[test.feature()]);
    }
    double weightOf(Row row) const {
        return classWeights.empty() ? 1 : classWeights[static_cast<std::size_t>(target[row])];
    }
};

/// A row in a tree's sample.
struct Draw {
    Row row = 0;
    std::uint16_t label = 0; ///< its class; 0 in regression
    std::uint16_t times = 1; ///< how often it was drawn
};

} // namespace indt
