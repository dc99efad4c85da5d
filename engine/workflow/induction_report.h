#pragma once

#include "base/report.h"
#include "compare/paired_difference.h"
#include "workflow/inducing.h"
#include "workflow/tree_pair.h"

namespace indt {

/// A tree of an induction, under its name.
struct Contender {
    std::string name;
    const SmallTree& small;
    const char* article = ""; ///< what goes before the name in a sentence
};

/// The "small tree" or "summary", then "alternative 1" and so on. Without a number, "CART".
Contender contenderOf(const Induction& found, std::optional<std::size_t> tree);
/// The tree by itself on the training rows, for a diagram.
TreePair pairOf(const Induction& found, const Contender& contender, const JobControl& control = {});

/// On the held-out rows, in what the search aimed at: the score, the balanced accuracy, or a summary's fidelity.
PairedDifference leadOf(const Induction& found, const SmallTree& first, const SmallTree& second);
/// Says which does better, or that there is no clear difference, with the interval.
std::string verdictOn(const Induction& found, const Contender& first, const Contender& second);

/// The columns that a tree tests, those nearest the root first.
std::vector<std::string> columnsOf(const Schema& schema, const Tree& tree);

/// Every tree beside CART and the forest, and the verdict on the best and CART.
Report reportOf(const Induction& found);
/// How the rows were held out, and what a constant answer scores on them. Empty if none was.
std::string sentenceOnHeldOutRows(const Induction& found);

/// What a reader of those figures should know, a sentence each.
std::vector<std::string> caveatsOf(const Induction& found);

} // namespace indt
