#pragma once

#include "induction/problem.h"
#include "induction/search.h"
#include "induction/sketch_trees.h"
#include "induction/teacher.h"

namespace indt {

/// Small trees of any size for one problem. The search runs on a sample of many rows, or on few rows together with
/// taught ones; the leaves' answers always come from the problem's rows, and from all of them.
class Inducer {
public:
    using Observer = std::function<void(const OwnTree&)>;

    Inducer(Problem problem, std::uint64_t seed, int threads, const JobControl& control);

    const Problem& problem() const { return all_.problem; }
    const TrainingSet& trainingSet() const { return all_.binned; }
    /// How many taught rows data of this size may gain from.
    std::size_t usualTaughtRows() const;
    /// Adds rows to the search that mix the real rows' cells, with the teacher's answers.
    void teach(std::size_t count, const Teacher& teacher, const JobControl& control);

    /// The greedy tree, grown best-first, with the same weights, costs and least leaf. It has no pairs and no pins.
    OwnTree cart(TreeSize size, const JobControl& control) const;
    /// The best tree, and then its alternatives. It starts from CART. `observer` sees some of the best trees on the
    /// way. There is none if no tree was found that leaves the pins enough rows.
    std::vector<OwnTree> search(SearchOptions options, const JobControl& control, const Observer& observer = {}) const;
    /// A quick tree for each of these ascending numbers of leaves. The largest is searched for briefly, and each of the
    /// others is polished from its neighbours. They are not finished, but their leaves answer from the real rows.
    std::vector<Sketch> sketchSizes(std::span<const std::size_t> sizes, SearchOptions options,
                                    const JobControl& control) const;

private:
    const SearchSet& searched() const { return searched_ ? searched_->set : all_.set; }
    Tree greedyTree(TreeSize size, std::size_t features, const JobControl& control) const;
    OwnTree finished(OwnTree own, const Pins& pins) const;
    bool starvesPins(const Sketch& trimmed) const;
    bool beats(const Tree& greedy, const OwnTree& found) const;
    std::vector<Sketch> polishedOnAllRows(std::vector<Sketch> sketches, TreeSize size, const JobControl& control) const;

    std::uint64_t seed_;
    int threads_;
    std::optional<std::vector<int>> screened_;
    PreparedProblem all_;
    Rows sample_;
    std::unique_ptr<PreparedProblem> searched_; ///< null if the search runs on all the real rows and no others
};

} // namespace indt
