#pragma once

#include "workflow/inducing.h"

namespace indt {

/// One category among a node's rows.
struct CategoryRows {
    std::uint32_t category = 0;
    std::size_t rows = 0;
    std::string figure; ///< their rate, their mean or their commonest class
};

/// What a person needs to edit one node of a small tree. It is all from the training rows.
struct NodeAdvice {
    std::shared_ptr<const Advisor> advisor;
    NodeIndex node = 1;
    Splits above;        ///< the splits on the way to it
    std::string segment; ///< the same in words; empty for the root
    std::size_t rows = 0;
    std::string figure;
    bool pinned = false;
    std::vector<RatedTest> rivals;

    /// The rest is for a split, and is about its own column.
    std::optional<RatedTest> present;
    std::string threshold; ///< as it would be typed; empty for a test without one
    std::vector<CutGain> cuts;
    std::vector<CategoryRows> categories; ///< those with rows, and those that the test names, by falling figure

    const Schema& schema() const { return *advisor->problem().schema; }
};

/// The tree must have the node. The rivals are taken from `earlier`, which may be null, if it is about the same rows.
NodeAdvice adviceOn(const Induction& found, std::size_t tree, NodeIndex node, const NodeAdvice* earlier = nullptr,
                    const JobControl& control = {});

} // namespace indt
