#pragma once

#include "induction/search_set.h"

namespace indt {

/// From 0 to 1, for trimmed sketches: the share of the tests that rows undergo in one which would have to move to
/// another column to match the other. So the same rules in another order are close.
double distanceBetween(const Sketch& a, const Sketch& b);

/// Trees this far apart really differ.
constexpr double alternativeDistance = 0.25;

/// The best trees that differ from one another.
class Elite {
public:
    Elite(const SearchSet& set, std::size_t capacity, double leastDistance)
        : set_(set), capacity_(capacity), leastDistance_(leastDistance) {}

    /// The sketch must be trimmed. It replaces the worse members that are close to it.
    void offer(const Sketch& sketch);

    /// The least loss first, then the fewest leaves.
    const std::vector<Sketch>& members() const { return members_; }
    /// The best, and up to four whose loss is within 3% of its loss, or within its standard error. Taught rows add no
    /// evidence, so that error follows the real ones.
    std::vector<Sketch> nearBest() const;

private:
    bool isBetter(const Sketch& a, const Sketch& b) const;

    const SearchSet& set_;
    std::size_t capacity_;
    double leastDistance_;
    std::vector<Sketch> members_;
};

} // namespace indt
