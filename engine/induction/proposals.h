#pragma once

#include "implicit/code_space.h"
#include "induction/elite.h"
#include "induction/polisher.h"
#include "induction/sketch_trees.h"

// The three sources of candidates. What they propose may be of any size: polishing trims it.
namespace indt {

/// A new random-forest tree.
Sketch proposeRestart(Polisher& polisher, Random& random);

/// A trimmed tree with a random test at a random split, regrown below it.
Sketch proposeMutation(Sketch parent, Polisher& polisher, Random& random);

/// A shared model of the elite, which draws trees between its members.
class NetworkProposer {
public:
    NetworkProposer(const Elite& elite, const SearchSet& set, std::uint64_t seed, int threads,
                    const JobControl& control);
    NetworkProposer(const NetworkProposer&) = delete;

    Sketch propose(Random& random) const;
    /// What fitting it cost, in the steps of `Polisher::work`.
    std::size_t work() const { return work_; }

private:
    const SearchSet& set_;
    Schema schema_; ///< with the elite's sets of categories
    std::shared_ptr<const ImplicitForest> model_;
    std::optional<CodeSpace> space_;
    std::size_t work_ = 0;
};

/// A rank among so many, more often a low one.
std::size_t favouredRank(std::size_t count, Random& random);

} // namespace indt
