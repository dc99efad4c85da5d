#pragma once

#include "induction/objective.h"
#include "induction/search_set.h"

namespace indt {

/// Rows to find a small tree for. Copies share the cells.
struct Problem {
    /// A feature without cuts is not tested.
    std::shared_ptr<const Schema> schema;
    Matrix features;
    Rows rows;
    Objective objective;
    Pins pins;

    LabelledRows labelled() const { return objective.labelled(*schema, features, rows); }
    std::vector<RowTarget> targets() const;
    /// The least leaf among so many of its rows, which shrinks in proportion.
    std::size_t minLeafAmong(std::size_t count) const;
    /// Some of its rows, with cells of their own, numbered from 0, and with that least leaf.
    Problem gathered(const Rows& some) const;
    /// At most so many of its rows, drawn at random, in ascending order.
    Rows sampleOf(std::size_t count, std::uint64_t seed) const;
    /// More rows than this would rank candidates little better, and leave time for fewer.
    std::size_t mostSearchRows() const;
};

/// A problem in every form that the search needs. Each member refers to those before it.
struct PreparedProblem {
    PreparedProblem(Problem given, std::optional<std::vector<int>> features, int threads, const JobControl& control);
    /// With targets of its own, of which the last so many are those of taught rows.
    PreparedProblem(Problem given, std::vector<RowTarget> targets, const SearchSet::Rules& rules, int threads,
                    const JobControl& control);
    PreparedProblem(const PreparedProblem&) = delete;

    Problem problem;
    TrainingSet binned;
    SearchSet set;
};

} // namespace indt
