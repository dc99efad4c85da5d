#pragma once

#include "reading/columns/new_rows.h"
#include "run/run.h"

namespace indt {

/// New rows, read for one forest.
struct Query {
    Query(std::shared_ptr<const TrainedForest> forest, NewRows rows, const JobControl& control = {});

    std::shared_ptr<const TrainedForest> forest;
    NewRows rows;
    Matrix features; ///< the rows as the trees see them
};

/// The run's reading options that carry over to another file: its list of missing markers.
ReadingOptions readingForNewRows(const Run& run);

struct Answers {
    std::vector<double> values;        ///< a class number or a value per row
    std::vector<double> probabilities; ///< row by row, one per class; empty unless they were asked for
};

enum class Probabilities { Without, With };

/// `trees` are those of the query's forest, or their reconstruction.
Answers answer(const Query& query, const Forest& trees, Probabilities probabilities = Probabilities::Without,
               int threads = 0, const JobControl& control = {});

/// The file's own columns if the query has their texts, then "prediction", then any probabilities. The rows are in
/// the file's order, unless another is given.
std::string answersCsv(const Query& query, const Answers& answers, std::span<const Row> order = {});

/// The conditions that lead a row to its leaf.
std::string ruleFor(const Query& query, const Tree& tree, Row row);

} // namespace indt
