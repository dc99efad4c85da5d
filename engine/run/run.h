#pragma once

#include "base/error.h"
#include "compare/tree_comparison.h"
#include "data/dataset.h"
#include "explaining/column_scale.h"
#include "explaining/covers.h"
#include "fitting/fit.h"
#include "growth/forest_options.h"
#include "implicit/decoding.h"
#include "induction/induction_options.h"
#include "run/import_options.h"
#include "splitting/split.h"

namespace indt {

enum class Origin { Grown, Imported, Generated, Summary, Induced };
inline constexpr std::array originNames{"grown", "imported", "generated", "summary", "induced"};

constexpr bool isSmallTree(Origin origin) {
    return origin == Origin::Summary || origin == Origin::Induced;
}

/// The cells of a column for which a model's preprocessing could be followed, as a logarithm can only above 0.
struct KnownRange {
    std::size_t column = 0;
    double low = 0;
    double high = 0;
    std::vector<double> besides; ///< single cells, such as a marker for missing values

    bool operator==(const KnownRange&) const = default;
};

/// What an imported model left in doubt.
struct ImportRemarks {
    std::vector<std::string> notes; ///< a sentence each
    bool missingSidesLost = false;  ///< its converter did not say where missing values go
    std::vector<KnownRange> ranges; ///< a row beyond any of these is refused

    /// The rows whose answers that leaves in doubt: those with a missing cell.
    std::size_t rowsInDoubt(const Matrix& features) const;
    bool operator==(const ImportRemarks&) const = default;
};

/// What a model without its data still knows of the training rows.
struct RowSummary {
    RowCounts all;
    /// For each tree and each of its nodes. Only a small tree's counts say more than how many rows there were.
    std::vector<std::vector<RowCounts>> nodes;
    std::size_t rarerOfTwo = 0; ///< classes
    ColumnScales scales;
    CoverSource coverSource = CoverSource::TrainingRows; ///< of the covers that the nodes now hold
};

/// A forest with all that it was made from.
struct TrainedForest {
    std::shared_ptr<const Dataset> data;
    ForestOptions options;
    Origin origin = Origin::Grown;
    std::string importedFrom; ///< the model's file, if these trees or their source were imported
    RowSplit split;
    Schema schema;
    Matrix features; ///< the data's inputs as the trees see them
    Forest trees;
    double seconds = 0;
    ImportRemarks importRemarks;
    std::size_t rowsInDoubt = 0; ///< among its own data, by the remarks
    ImportOptions importOptions;
    std::optional<SearchRecord> search; ///< of a small tree, unless it is from a file of version 1 or 2
    std::vector<double> costs;          ///< of missing a row of each class, if a small tree was found under any

    /// Only in a model without its data, whose dataset has the columns and no rows.
    std::shared_ptr<const RowSummary> summary;

    /// Whether growing from these would give this very forest.
    bool wasGrownFrom(const std::shared_ptr<const Dataset>& source, const ForestOptions& growth) const {
        return origin == Origin::Grown && data == source && options == growth;
    }
    LabelledRows labelled(const Rows& rows) const {
        return {schema, features, *data->target, rows, spanOf(data->weights), costs};
    }
    RowCounts trainingCounts() const { return summary ? summary->all : countAll(labelled(split.training)); }
    CoverSource coverSource() const;
    /// Those of the original trees, from that source.
    ForestCovers covers(int threads, const JobControl& control = {}) const;
};

/// What the window shows and a run file holds. Its parts never change, so copies are cheap and safe across threads.
struct Run {
    std::shared_ptr<const TrainedForest> forest;
    std::shared_ptr<const Fit> fit;                      ///< null until networks are fitted
    std::shared_ptr<const DecodedForest> reconstruction; ///< decoded from `fit`

    /// The reconstruction where there is one.
    Side defaultSide() const { return fit ? Reconstructed : Original; }
    /// These throw, in plain words, if there are no networks.
    const Forest& trees(Side side) const;
    const Fit& requireFit() const;
};

/// A small tree from a run of version 1 or 2 holds only classes, and its probabilities are counted from the training
/// rows whenever they are needed. This returns the run with them in the leaves, and any other run as it is.
Run withProbabilities(const Run& run, const JobControl& control = {});
bool lacksProbabilities(const TrainedForest& forest);

/// The run with these networks, and the trees that they decode to.
Run withFit(std::shared_ptr<const TrainedForest> forest, Fit fit, int threads, const JobControl& control = {});

} // namespace indt
