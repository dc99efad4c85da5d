#pragma once

#include "growth/forest_options.h"
#include "tree/row_counts.h"

namespace indt {

using Bin = std::uint16_t;

/// The training rows as the splitter wants them. Within it, rows are numbered from 0 in the order given.
struct TrainingSet {
    /// What `data` refers to must outlive it. Class weights multiply the rows' own, and may be empty.
    TrainingSet(const LabelledRows& data, std::vector<double> classWeights, int threads, const JobControl& control);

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
    std::vector<double> rowWeights; ///< with a mean of 1; empty if all are 1

    /// The bin after the last for present values.
    static Bin missingBin(const Feature& feature) { return static_cast<Bin>(feature.finiteCuts() + 1); }
    double cellOf(Row row, int feature) const { return features.at(rows[row], feature); }
    bool passes(Row row, const Test& test) const {
        return test.passes(cellOf(row, test.feature()), schema.features[test.feature()]);
    }
    double weightOf(Row row) const {
        const double ofClass = classWeights.empty() ? 1 : classWeights[static_cast<std::size_t>(target[row])];
        return rowWeights.empty() ? ofClass : ofClass * rowWeights[row];
    }
};

/// Class weights that give every class the same total. Empty for regression.
std::vector<double> balancingWeights(const LabelledRows& data);
std::vector<double> balancingWeights(const RowCounts& counts);

/// A row in a tree's sample.
struct Draw {
    Row row = 0;
    std::uint16_t label = 0; ///< its class; 0 in regression
    std::uint16_t times = 1; ///< how often it was drawn
};

} // namespace indt
