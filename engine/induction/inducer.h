#pragma once

#include "induction/search.h"
#include "tree/row_counts.h"

namespace indt {

/// Small trees of any size for one set of training rows. The search runs on a sample of many rows, or on few rows
/// together with taught ones; the leaves' answers always come from the training rows, and from all of them.
class Inducer {
public:
    using Teacher = std::function<std::vector<double>(const Matrix& features)>;
    using Observer = std::function<void(const Tree&)>;

    /// What `training` refers to must outlive it.
    Inducer(const LabelledRows& training, bool balanceClasses, std::uint64_t seed, int threads,
            const JobControl& control);

    const TrainingSet& trainingSet() const { return all_.binned; }
    /// How many taught rows data of this size should get.
    std::size_t usualTaughtRows() const;
    /// Adds rows to the search that mix the training rows' cells, with the teacher's answers.
    void teach(std::size_t count, const Teacher& teacher, const JobControl& control);

    /// The greedy tree, grown best-first on the training rows.
    Tree cart(TreeSize size, const JobControl& control) const;
    /// The best tree, and then its alternatives. `observer` sees some of the best trees on the way.
    Forest search(SearchOptions options, const JobControl& control, const Observer& observer = {}) const;

private:
    /// Rows in every form that the search needs. Each member refers to those before it.
    struct Prepared {
        Prepared(const Schema& schema, Matrix features, std::span<const double> target, Rows rows, bool balanceClasses,
                 int threads, const JobControl& control);
        Prepared(const Prepared&) = delete;

        Matrix features;
        Rows rows;
        TrainingSet binned;
        SearchSet set;
    };

    std::size_t mostSearchRows() const;
    void prepareSearch(const Matrix& taught, std::span<const double> answers, const JobControl& control);

    LabelledRows training_;
    bool balanceClasses_;
    std::uint64_t seed_;
    int threads_;
    Prepared all_;
    Rows sample_;
    std::unique_ptr<Prepared> searched_; ///< null if the search runs on all the training rows and no others
};

} // namespace indt
