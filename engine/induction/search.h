#pragma once

#include "induction/induction_options.h"
#include "induction/search_set.h"

namespace indt {

struct SearchOptions {
    TreeSize size;
    double effort = 1;
    Proposals proposals;
    std::uint64_t seed = 0;
    int threads = 0;
    /// Trees to polish before any other, so that the result loses no more than they do. CART goes first.
    std::vector<Sketch> starts;
    /// A brief search judges its candidates a few at a time, so that it keeps to a small budget. It returns its best
    /// trees, however alike.
    bool brief = false;
    /// Called on the starting thread with each tree that is the best so far. Watching never changes the result.
    std::function<void(const Sketch&)> observer;
};

/// Proposes and polishes trees in rounds, until its budget of work is spent or it has long found nothing better. Work
/// is counted, not timed, so that a seed gives one result. A stopped search returns what it has.
/// The best tree comes first, and then a few that really differ from it and lose about as little.
std::vector<Sketch> searchTrees(const SearchSet& set, const SearchOptions& options, const JobControl& control = {});

} // namespace indt
